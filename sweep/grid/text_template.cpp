#include "sweep/grid/text_template.hpp"

#include <algorithm>

#include "io/strings.hpp"

namespace bullpen::sweep {

TextTemplate::TextTemplate(std::string_view text, const Grid& grid, const std::string& place) {
  const std::vector<Parameter>& parameters = grid.parameters();
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool is_brace = text[i] == '{' || text[i] == '}';
    if (!is_brace || (i + 1 < text.size() && text[i + 1] == text[i])) {
      tail_ += text[i];
      i += is_brace ? 1 : 0;
      continue;
    }
    const std::size_t close = text.find('}', i);
    if (close == i || close == std::string::npos) {
      throw InputError("{}: {} has an unmatched brace; close it, or double it to mean a plain one", place,
                       io::in_quotes(text));
    }
    Hole hole{std::exchange(tail_, ""), std::string(io::trim(text.substr(i + 1, close - i - 1)))};
    while (hole.parameter < parameters.size() && parameters[hole.parameter].name() != hole.source)
      ++hole.parameter;
    if (hole.parameter == parameters.size()) hole.formula = grid.parse_expression(hole.source, place);
    holes_.push_back(std::move(hole));
    i = close;
  }
}

bool TextTemplate::uses(std::size_t parameter) const {
  return std::ranges::any_of(holes_, [&](const Hole& hole) {
    return hole.formula ? hole.formula->uses(parameter) : hole.parameter == parameter;
  });
}

void TextTemplate::fill(const Point& point, std::string& text) const {
  text.clear();
  for (const Hole& hole : holes_) {
    text += hole.before;
    if (!hole.formula) {
      text += point.texts[hole.parameter];
      continue;
    }
    try {
      text += std::to_string(hole.formula->evaluate(point.numbers));
    } catch (const expression::ArithmeticError& error) {
      throw InputError("{} in {{{}}}; drop such points with --where", error.what(), hole.source);
    }
  }
  text += tail_;
}

}  // namespace bullpen::sweep
