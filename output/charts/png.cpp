#include "output/charts/png.hpp"

#include <zlib.h>

#include "output/charts/packing.hpp"

namespace bullpen::output {
namespace {

std::string big_endian(std::size_t number, int bytes = 4) {
  std::string text;
  while (bytes-- > 0) text += static_cast<char>(number >> (8 * bytes));
  return text;
}

const Bytef* bytes_of(const std::string& text) { return reinterpret_cast<const Bytef*>(text.data()); }

std::string chunk(const char* type, const std::string& data) {
  const std::string body = type + data;
  return big_endian(data.size()) + body + big_endian(crc32_z(0, bytes_of(body), body.size()));
}

}  // namespace

std::string to_data_url(const IndexedImage& image) {
  const std::string eight_bit_indexed("\x08\x03\0\0\0", 5);
  std::string palette = big_endian(0xFFFFFF, 3);
  for (const Colour colour : image.palette) palette += big_endian(colour, 3);
  Deflater lines;
  for (std::size_t row = 0; row < image.height; ++row) {
    lines.add({"\0", 1});  // no filter
    lines.add({reinterpret_cast<const char*>(&image.pixels[row * image.width]), image.width});
  }
  return "data:image/png;base64," +
         base64("\x89PNG\r\n\x1a\n" +
                chunk("IHDR", big_endian(image.width) + big_endian(image.height) + eight_bit_indexed) +
                chunk("PLTE", palette) + chunk("tRNS", std::string(1, '\0')) + chunk("IDAT", lines.packed()) +
                chunk("IEND", ""));
}

}  // namespace bullpen::output
