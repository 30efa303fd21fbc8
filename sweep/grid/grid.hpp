#pragma once

#include <optional>

#include "expression/expression.hpp"
#include "output/value.hpp"
#include "sweep/grid/parameter.hpp"

namespace bullpen::sweep {

inline constexpr std::size_t kMaxParameters = 32;

// One value of each parameter. Reusing a point saves allocations.
struct Point {
  std::vector<std::string> texts;
  std::vector<std::int64_t> numbers;  // 0 for a parameter that is not numeric
};

// Every combination of the parameters' values, the last changing fastest. Points are never stored.
class Grid {
 public:
  // `where` is a condition over the parameters, or empty. Throws InputError.
  Grid(const std::vector<std::string>& definitions, std::string where);

  const std::vector<Parameter>& parameters() const { return parameters_; }
  const std::string& where() const { return where_text_; }
  bool where_uses(std::size_t parameter) const { return where_ && where_->uses(parameter); }
  // With the points that `where` drops.
  std::uint64_t size() const { return size_; }

  // Fills in a point, and says whether `where` keeps it.
  bool locate(std::uint64_t index, Point& point) const;
  // Nothing unless each value is one of its parameter's; `where` is not asked.
  std::optional<std::uint64_t> index_of(const std::vector<std::string>& texts) const;

  // An expression over the numeric parameters. Throws InputError, which names `place`.
  expression::Expression parse_expression(std::string_view text, const std::string& place) const;

  output::Record to_record(const Point& point) const;
  // "n=3 s=1,2"
  std::string describe(const Point& point) const;

 private:
  std::vector<Parameter> parameters_;
  std::string where_text_;
  std::optional<expression::Expression> where_;
  std::uint64_t size_ = 1;
};

}  // namespace bullpen::sweep
