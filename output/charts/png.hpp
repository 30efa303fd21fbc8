#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace bullpen::output {

using Colour = std::uint32_t;  // 0xRRGGBB

struct IndexedImage {
  std::size_t width = 0;
  std::size_t height = 0;
  std::vector<Colour> palette;       // at most 255 colours
  std::vector<std::uint8_t> pixels;  // from the top left; 0 is clear, and i + 1 is palette[i]
};

// The image as a PNG in a data: address.
std::string to_data_url(const IndexedImage& image);

}  // namespace bullpen::output
