#include "sweep/grid/grid.hpp"

#include <algorithm>

#include "io/strings.hpp"

namespace bullpen::sweep {

Grid::Grid(const std::vector<std::string>& definitions, std::string where) : where_text_(std::move(where)) {
  if (definitions.empty() || definitions.size() > kMaxParameters)
    throw InputError("a sweep takes from 1 to {} parameters, such as --param n=1..10", kMaxParameters);
  std::vector<std::string> taken = {"shard", "status", "error", "seconds"};
  for (const std::string& definition : definitions) {
    const Parameter& parameter = parameters_.emplace_back(Parameter::parse(definition));
    if (std::ranges::find(taken, parameter.name()) != taken.end()) {
      throw InputError("--param {}: the name {} is already in use; choose another", io::in_quotes(definition),
                       io::in_quotes(parameter.name()));
    }
    taken.push_back(parameter.name());
    if (parameter.size() > kMaxGridPoints / size_) {
      throw InputError("--param {} gives the grid more than {} points; narrow it", io::in_quotes(definition),
                       kMaxGridPoints);
    }
    size_ *= parameter.size();
  }
  if (where_text_.empty()) return;
  where_ = parse_expression(where_text_, "--where");
  if (!where_->is_condition())
    throw InputError("--where takes a condition such as 'a < b', not {}", io::in_quotes(where_text_));
}

expression::Expression Grid::parse_expression(std::string_view text, const std::string& place) const {
  expression::Scope scope;
  for (const Parameter& parameter : parameters_) scope.variables.push_back(parameter.name());
  expression::Expression parsed;
  try {
    parsed = expression::Expression::parse(text, scope);
  } catch (const InputError& error) {
    throw InputError("{}: {}; the parameters are {}", place, error.what(), io::join(scope.variables, ", "));
  }
  for (std::size_t i = 0; i < parameters_.size(); ++i) {
    if (!parsed.uses(i) || parameters_[i].is_numeric()) continue;
    throw InputError(
        "{}: {} computes with {}, whose values are not all whole numbers; use it alone in braces", place,
        io::in_quotes(text), io::in_quotes(parameters_[i].name()));
  }
  return parsed;
}

bool Grid::locate(std::uint64_t index, Point& point) const {
  point.texts.resize(parameters_.size());
  point.numbers.resize(parameters_.size());
  for (std::size_t i = parameters_.size(); i-- > 0; index /= parameters_[i].size())
    point.numbers[i] = parameters_[i].value(index % parameters_[i].size(), point.texts[i]);
  try {
    return !where_ || where_->evaluate(point.numbers) != 0;
  } catch (const expression::ArithmeticError& error) {
    throw InputError("--where: {} at {}; guard it with 'and'", error.what(), describe(point));
  }
}

std::optional<std::uint64_t> Grid::index_of(const std::vector<std::string>& texts) const {
  if (texts.size() != parameters_.size()) return std::nullopt;
  std::uint64_t index = 0;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const std::optional<std::uint64_t> place = parameters_[i].index_of(texts[i]);
    if (!place) return std::nullopt;
    index = index * parameters_[i].size() + *place;
  }
  return index;
}

output::Record Grid::to_record(const Point& point) const {
  output::Record record;
  for (std::size_t i = 0; i < parameters_.size(); ++i) {
    record.set(parameters_[i].name(),
               parameters_[i].is_numeric() ? output::Value(point.numbers[i]) : output::Value(point.texts[i]));
  }
  return record;
}

std::string Grid::describe(const Point& point) const {
  std::vector<std::string> settings;
  for (std::size_t i = 0; i < parameters_.size(); ++i)
    settings.push_back(parameters_[i].name() + "=" + point.texts[i]);
  return io::join(settings, " ");
}

}  // namespace bullpen::sweep
