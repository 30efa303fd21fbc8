#include "output/charts/png.hpp"

#include <zlib.h>

#include <new>
#include <string_view>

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

std::string deflated(const std::string& raw) {
  uLongf size = compressBound(raw.size());
  std::string packed(size, '\0');
  if (compress(reinterpret_cast<Bytef*>(packed.data()), &size, bytes_of(raw), raw.size()) != Z_OK) {
    throw std::bad_alloc();
  }
  packed.resize(size);
  return packed;
}

std::string base64(std::string_view bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); i += 3) {
    const std::string_view three = bytes.substr(i, 3);
    std::uint32_t bits = 0;
    for (std::size_t j = 0; j < three.size(); ++j)
      bits |= static_cast<std::uint8_t>(three[j]) << (16 - 8 * j);
    for (std::size_t j = 0; j < 4; ++j) text += j <= three.size() ? kDigits[bits >> (18 - 6 * j) & 63] : '=';
  }
  return text;
}

}  // namespace

std::string to_data_url(const IndexedImage& image) {
  const std::string eight_bit_indexed("\x08\x03\0\0\0", 5);
  std::string palette = big_endian(0xFFFFFF, 3);
  for (const Colour colour : image.palette) palette += big_endian(colour, 3);
  std::string lines;
  for (std::size_t row = 0; row < image.height; ++row) {
    lines += '\0';  // no filter
    lines.append(reinterpret_cast<const char*>(&image.pixels[row * image.width]), image.width);
  }
  return "data:image/png;base64," +
         base64("\x89PNG\r\n\x1a\n" +
                chunk("IHDR", big_endian(image.width) + big_endian(image.height) + eight_bit_indexed) +
                chunk("PLTE", palette) + chunk("tRNS", std::string(1, '\0')) +
                chunk("IDAT", deflated(lines)) + chunk("IEND", ""));
}

}  // namespace bullpen::output
