#include "sweep/grid/parameter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>

#include "expression/expression.hpp"
#include "expression/range.hpp"
#include "io/strings.hpp"
#include "io/unicode.hpp"

namespace bullpen::sweep {
namespace {

constexpr std::int64_t kMaxOctalLength = 10;

// Exact for n up to 63.
std::uint64_t choose(std::size_t n, std::size_t k) {
  if (k > n) return 0;
  __uint128_t ways = 1;
  for (std::size_t i = 1; i <= k; ++i) ways = ways * (n - k + i) / i;
  return static_cast<std::uint64_t>(ways);
}

std::optional<std::int64_t> constant(const std::string& text) {
  if (const auto number = io::parse_integer(text)) return number;
  try {
    const expression::Expression formula = expression::Expression::parse(text, {});
    return formula.is_condition() ? std::nullopt : std::optional(formula.evaluate());
  } catch (const InputError&) {
    return std::nullopt;
  }
}

// Paths such as ../a.toml are no ranges, but "1..x" and "..5" are mistaken ones.
bool looks_like_range(std::string_view text) {
  const auto range = expression::split_range(text);
  if (!range) return false;
  const bool may_be_text = text.find('/') != std::string::npos || text.find("..") == std::string::npos;
  return !may_be_text || (constant(range->first) && constant(range->last));
}

// "007" is text: as a number it would come back different.
bool is_plain_integer(std::string_view text) {
  const auto number = io::parse_integer(text);
  return number && std::to_string(*number) == text;
}

}  // namespace

void Parameter::refuse(const std::string& cause) const {
  throw InputError("--param {}: {}", io::in_quotes(definition_), cause);
}

Parameter Parameter::parse(std::string_view definition) {
  Parameter parameter;
  parameter.definition_ = definition;
  const std::size_t equals = definition.find('=');
  parameter.name_ = io::trim(definition.substr(0, equals));
  if (io::count_invalid_utf8(definition) > 0) parameter.refuse("this is not UTF-8 text");
  if (equals == std::string::npos || !expression::is_free_name(parameter.name_)) {
    parameter.refuse(
        "write NAME=VALUES, such as n=1..10, with a name of letters and digits that is no built-in word");
  }
  const std::string_view values = io::trim(definition.substr(equals + 1));
  const std::size_t bracket = values.find('(');
  const std::string_view function = bracket == std::string::npos ? "" : io::trim(values.substr(0, bracket));
  if (function == "subsets" || function == "octal") {
    if (!values.ends_with(')')) parameter.refuse("the bracket is not closed; close it");
    const std::string_view inside = values.substr(bracket + 1, values.size() - bracket - 2);
    function == "octal" ? parameter.read_octal(inside) : parameter.read_subsets(inside);
  } else if (looks_like_range(values) && values.find_first_of(",;") == std::string::npos) {
    parameter.read_range(values);
  } else {
    parameter.read_list(values);
  }
  return parameter;
}

void Parameter::read_range(std::string_view text) {
  const expression::WrittenRange range = expression::split_range(text).value_or(expression::WrittenRange{});
  const auto first = constant(range.first);
  const auto last = constant(range.last);
  const auto step = constant(range.step.value_or("1"));
  if (!first || !last || !step)
    refuse(io::in_quotes(text) + " is no range; write whole numbers as FIRST..LAST or FIRST..LAST:STEP");
  if (*step < 1) refuse("the step must be at least 1");
  if (*first > *last) refuse("the range is reversed, and so empty; put the smaller number first");
  const __int128_t steps = (static_cast<__int128_t>(*last) - *first) / *step;
  if (steps >= kMaxGridPoints)
    refuse(fmt::format("the range has more than {} values; narrow it", kMaxGridPoints));
  kind_ = Kind::range;
  numeric_ = true;
  first_ = *first;
  step_ = *step;
  size_ = static_cast<std::uint64_t>(steps) + 1;
}

void Parameter::read_list(std::string_view text) {
  // Semicolons part values that have commas of their own.
  const char separator = text.find(';') != std::string::npos ? ';' : ',';
  if (separator == ';' && text.ends_with(';')) text.remove_suffix(1);
  for (const std::string_view piece : io::split(text, separator)) {
    const std::string_view item = io::trim(piece);
    if (item.empty()) refuse("a value is empty; write a list such as 3,4,6");
    const bool is_range = separator == ',' && looks_like_range(item);
    if (is_range) read_range(item);
    if (items_.size() + (is_range ? size_ : 1) > kMaxListItems)
      refuse(fmt::format("the list has more than {} values; use one range", kMaxListItems));
    if (!is_range) items_.emplace_back(item);
    for (std::uint64_t i = 0; is_range && i < size_; ++i) value(i, items_.emplace_back());
  }
  std::vector<std::string> sorted = items_;
  std::ranges::sort(sorted);
  if (const auto twice = std::adjacent_find(sorted.begin(), sorted.end()); twice != sorted.end())
    refuse(io::in_quotes(*twice) + " is listed twice; list it once");
  kind_ = Kind::list;
  size_ = items_.size();
  numeric_ = std::ranges::all_of(items_, is_plain_integer);
}

void Parameter::read_subsets(std::string_view text) {
  const std::size_t comma = text.find(',');
  read_range(text.substr(0, comma));
  if (size_ > kMaxSubsetItems)
    refuse(fmt::format("subsets take at most {} numbers; narrow the range", kMaxSubsetItems));
  for (std::uint64_t i = 0; i < size_; ++i) value(i, items_.emplace_back());
  if (comma != std::string::npos) {
    const auto length = io::parse_integer(io::trim(text.substr(comma + 1)));
    if (!length || *length < 1 || *length > std::ssize(items_))
      refuse(fmt::format("the size of the subsets must be from 1 to {}", items_.size()));
    length_ = *length;
  }
  kind_ = Kind::subsets;
  numeric_ = false;
  size_ = length_ == 0 ? (std::uint64_t{1} << items_.size()) - 1 : choose(items_.size(), length_);
}

void Parameter::read_octal(std::string_view text) {
  const auto length = io::parse_integer(io::trim(text));
  if (!length || *length < 1 || *length > kMaxOctalLength)
    refuse(fmt::format("octal(n) takes a number of digits from 1 to {}", kMaxOctalLength));
  kind_ = Kind::octal;
  length_ = *length;
  size_ = std::uint64_t{7} << 3 * (length_ - 1);
}

// Subsets of one size, in counting order, are numbered by the combinatorial number system.
std::uint64_t Parameter::subset(std::uint64_t index) const {
  if (length_ == 0) return index + 1;
  std::uint64_t members = 0;
  std::uint64_t without = choose(items_.size() - 1, length_);  // the subsets of the items below `item`
  for (std::size_t item = items_.size() - 1, left = length_; left > 0; --item) {
    const bool taken = index >= without;
    if (taken) {
      index -= without;
      members |= std::uint64_t{1} << item;
    }
    if (item > 0) without = without * (taken ? left : item - left) / item;
    left -= taken ? 1 : 0;
  }
  return members;
}

std::int64_t Parameter::value(std::uint64_t index, std::string& text) const {
  if (kind_ == Kind::range) {
    const auto number = static_cast<std::int64_t>(first_ + static_cast<__int128_t>(index) * step_);
    char digits[24];
    text.assign(digits, std::to_chars(digits, digits + sizeof digits, number).ptr);
    return number;
  }
  if (kind_ == Kind::list) {
    text = items_[index];
    return numeric_ ? *io::parse_integer(text) : 0;
  }
  if (kind_ == Kind::octal) {
    text = fmt::format("0.{:0{}o}", index / 7 * 8 + index % 7 + 1, length_);
    return 0;
  }
  text.clear();
  for (std::uint64_t members = subset(index); members != 0; members &= members - 1) {
    for (const char digit : items_[std::countr_zero(members)]) text.push_back(digit);
    text.push_back(',');
  }
  text.pop_back();
  return 0;
}

std::optional<std::uint64_t> Parameter::index_of(std::string_view text) const {
  const auto place_of = [&](std::string_view item) {
    return static_cast<std::size_t>(std::ranges::find(items_, item) - items_.begin());
  };
  // This is right for every value, and the last step refuses any other text.
  std::uint64_t index = 0;
  if (kind_ == Kind::list) {
    index = place_of(text);
  } else if (kind_ == Kind::range) {
    index = (static_cast<__int128_t>(io::parse_integer(text).value_or(0)) - first_) / step_;
  } else if (kind_ == Kind::octal) {
    if (text.starts_with("0.")) std::from_chars(text.data() + 2, text.data() + text.size(), index, 8);
    index -= index / 8 + 1;
  } else {
    std::size_t members = 0;
    for (const std::string_view member : io::split(text, ','))
      index += length_ == 0 ? std::uint64_t{1} << place_of(member) : choose(place_of(member), ++members);
    index -= length_ == 0 ? 1 : 0;
  }
  if (index >= size_) return std::nullopt;
  std::string found;
  value(index, found);
  return found == text ? std::optional(index) : std::nullopt;
}

}  // namespace bullpen::sweep
