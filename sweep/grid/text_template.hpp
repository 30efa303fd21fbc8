#pragma once

#include "sweep/grid/grid.hpp"

namespace bullpen::sweep {

// Text in which {name} and {expression} stand for a point's values. {{ and }} are plain braces.
class TextTemplate {
 public:
  // Throws InputError, which names `place`.
  TextTemplate(std::string_view text, const Grid& grid, const std::string& place);

  bool is_constant() const { return holes_.empty(); }
  bool uses(std::size_t parameter) const;
  // Throws InputError for an overflow or a division by zero.
  void fill(const Point& point, std::string& text) const;

 private:
  struct Hole {
    std::string before;
    std::string source;
    std::size_t parameter = 0;  // unless there is a formula
    std::optional<expression::Expression> formula;
  };

  std::vector<Hole> holes_;
  std::string tail_;
};

}  // namespace bullpen::sweep
