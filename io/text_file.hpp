#pragma once

#include <cstddef>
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

struct DecodedText {
  std::string text;      // valid UTF-8 with "\n" line ends and no byte-order mark
  std::string encoding;  // what the bytes were taken to be
  bool is_guess = false;
};

// Text as people save it, with any line ends. Unicode shows in its bytes. Any other file is read in the
// `given` encoding, or else in the code page that uchardet guesses. Throws InputError, naming `source`, for
// bytes that are no text.
DecodedText decode_text(std::string_view bytes, std::string_view source, const std::string& given = "");

bool is_known_encoding(const std::string& name);

inline std::string read_text(const std::string& path, std::size_t max_bytes) {
  return decode_text(read_bytes(path, max_bytes), path).text;
}

}  // namespace bullpen::io
