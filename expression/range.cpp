#include "expression/range.hpp"

#include "io/strings.hpp"

namespace bullpen::expression {

std::optional<WrittenRange> split_range(std::string_view text) {
  for (const std::string_view dots : {"..", "…"}) {
    const std::size_t at = text.find(dots);
    if (at == std::string::npos) continue;
    const std::string_view rest = text.substr(at + dots.size());
    const std::size_t colon = rest.find(':');
    WrittenRange range{std::string(io::trim(text.substr(0, at))),
                       std::string(io::trim(rest.substr(0, colon)))};
    if (colon != std::string::npos) range.step = io::trim(rest.substr(colon + 1));
    return range;
  }
  return std::nullopt;
}

}  // namespace bullpen::expression
