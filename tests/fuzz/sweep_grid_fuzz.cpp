// The input's lines are a --where, a template, and then the parameters.
#include <cstdlib>

#include "io/strings.hpp"
#include "sweep/grid/text_template.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace bullpen;
  const auto lines = io::split({reinterpret_cast<const char*>(data), size}, '\n');
  if (lines.size() < 3) return 0;
  try {
    const sweep::Grid grid({lines.begin() + 2, lines.end()}, std::string(lines[0]));
    const sweep::TextTemplate pattern(lines[1], grid, "--test");
    sweep::Point point;
    std::string text;
    for (const std::uint64_t index : {std::uint64_t{0}, grid.size() / 3, grid.size() - 1}) {
      grid.locate(index, point);
      if (grid.index_of(point.texts) != index) std::abort();
      pattern.fill(point, text);
    }
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
