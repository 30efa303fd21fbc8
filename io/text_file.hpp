#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "runtime/errors.hpp"
#include "runtime/run_control.hpp"

namespace bullpen::io {

class TooLarge : public InputError {
 public:
  using InputError::InputError;
};

// The bytes of a file. Throws InputError if it cannot be read, TooLarge if it is longer than `max_bytes`, and
// Stopped if the run is stopped while it waits for a pipe.
std::string read_bytes(const std::string& path, std::size_t max_bytes, const RunControl& control = {});

// The same for a file of any length, a block at a time.
void for_each_block(const std::string& path, const RunControl& control,
                    const std::function<void(std::string_view)>& visit);

// Text that opens with this is UTF-8, whatever encoding is given.
inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// The bytes as valid UTF-8 with "\n" line ends. They are in the encoding that their byte-order mark names, or
// else in `encoding`, which is null for a kind of file that is always UTF-8. Nothing is guessed. Throws
// InputError, naming `source` and the line, for bytes that are no such text.
std::string decode_text(std::string_view bytes, std::string_view source, const char* encoding = "UTF-8");

bool is_known_encoding(const std::string& name);

inline std::string read_text(const std::string& path, std::size_t max_bytes, const char* encoding = "UTF-8") {
  return decode_text(read_bytes(path, max_bytes), path, encoding);
}

// A line without its end; or, for one that is no text, why.
using LineVisitor = std::function<void(std::string_view line, const char* fault)>;

// As decode_text, for bytes that come in blocks. It holds few lines at a time.
class LineReader {
 public:
  LineReader(std::string source, std::string encoding, const LineVisitor& visit)
      : source_(std::move(source)), encoding_(std::move(encoding)), visit_(visit) {}

  void add(std::string_view bytes);
  void finish() { visit_lines(held_); }

 private:
  void visit_lines(std::string_view bytes);

  std::string source_;
  std::string encoding_;
  const LineVisitor& visit_;
  std::string held_;
  bool is_cut_ = false;  // into lines, before they are decoded
};

}  // namespace bullpen::io
