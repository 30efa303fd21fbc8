#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

struct z_stream_s;

// How bulky data gets into a page.
namespace bullpen::output {

// Compresses bytes as they come, in zlib's format.
class Deflater {
 public:
  Deflater();

  void add(std::string_view bytes);
  // Both may lag a little behind what was added.
  std::size_t plain_size() const;
  std::size_t packed_size() const { return packed_.size(); }
  // All that was added and then `last`, as a whole stream.
  std::string packed(const std::string& last = "") const;

 private:
  std::unique_ptr<z_stream_s, void (*)(z_stream_s*)> stream_;
  std::string waiting_;  // zlib is slow on small pieces
  std::string packed_;
};

std::string base64(std::string_view bytes);

}  // namespace bullpen::output
