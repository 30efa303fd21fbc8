#include "piles/starts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "io/strings.hpp"
#include "piles/memory_stop.hpp"
#include "piles/rules/formula.hpp"

namespace bullpen::piles {
namespace {

using expression::Expression;
using expression::Operation;
using expression::Strip;

// The ranges that the start mentions, in the order in which it does, so that the last pile changes fastest.
std::vector<const RangeText*> mentioned_ranges(const StartsText& text, const Rules& rules) {
  expression::Scope scope{.constants = rules.scope.constants};
  for (const RangeText& range : text.ranges) {
    if (std::ranges::count(scope.constants, range.name.text, [](const auto& named) { return named.first; }) >
        0) {
      range.name.refuse(
          fmt::format("{0} is a parameter of {1}, so it cannot have a range; give it one value with --set "
                      "{0}=…, try many with 'bullpen sweep', or name the range otherwise",
                      range.name.text, rules.source));
    }
    check_new_name(range.name, scope);
    scope.variables.push_back(range.name.text);
  }
  for (const Text& name : text.open) {
    if (std::ranges::count(scope.variables, name.text) == 0) {
      name.refuse(io::in_quotes(name.text) + " is called open but has no range" +
                  io::did_you_mean(name.text, scope.variables));
    }
  }
  std::vector<const RangeText*> mentioned;
  for (const Text& pile : text.start) {
    Expression formula;
    try {
      formula = parse_number(pile, scope);
    } catch (const InputError&) {
      if (!expression::is_free_name(pile.text) || !text.ranges.empty()) throw;
      pile.refuse(fmt::format(
          "unknown name '{0}'; give it a range, as in {1}", pile.text,
          pile.line == 0 ? "--range " + pile.text + "=1..50" : "range = { " + pile.text + " = [1, 50] }"));
    }
    for (std::size_t index = 0; index < text.ranges.size(); ++index) {
      if (formula.uses(index) && std::ranges::count(mentioned, &text.ranges[index]) == 0)
        mentioned.push_back(&text.ranges[index]);
    }
  }
  return mentioned;
}

Range read_list(const RangeText& text, const expression::Scope& scope) {
  Range range{text.name.text};
  std::set<std::int64_t> seen;
  for (const Text& item : text.list) {
    const std::int64_t value = range.list.emplace_back(parse_constant(item, scope));
    if (!seen.insert(value).second)
      item.refuse(fmt::format("the list of {} has {} twice; remove one", range.name, value));
  }
  range.least = *seen.begin();
  range.most = *seen.rbegin();
  return range;
}

}  // namespace

std::optional<std::int64_t> Range::place_of(std::int64_t value) const {
  if (value < least || value > most) return std::nullopt;
  const std::int64_t place =
      list.empty() ? (value - least) / step : std::ranges::find(list, value) - list.begin();
  return place < size() && at(place) == value ? std::optional(place) : std::nullopt;
}

Range read_range(const RangeText& text, const expression::Scope& scope, std::int64_t most_values) {
  if (!text.list.empty()) return read_list(text, scope);
  const auto& [least, most, step] = text.bounds;
  Range range{.name = text.name.text,
              .least = parse_constant(least, scope),
              .most = parse_constant(most, scope),
              .step = step ? parse_constant(*step, scope) : 1};
  if (range.least > range.most) {
    text.name.refuse(fmt::format("the range of {} runs from {} down to {}; put the smaller bound first",
                                 range.name, range.least, range.most));
  }
  if (range.step < 1) text.name.refuse(fmt::format("the step of {} must be at least 1", range.name));
  const __int128_t width = static_cast<__int128_t>(range.most) - range.least;
  if (width > INT64_MAX || width / range.step >= most_values) {
    text.name.refuse(fmt::format("the range of {} has more values than the limit of {}; narrow it",
                                 range.name, most_values));
  }
  range.most -= static_cast<std::int64_t>(width % range.step);
  return range;
}

Starts::Starts(const StartsText& text, const Rules& rules)
    : scope_{.constants = rules.scope.constants},
      end_(rules.end),
      width_(rules.pile_count() + rules.has_memory()),
      is_signed_(rules.is_signed) {
  if (rules.most_parts() > 0)
    throw InputError(rules.source + " has a move that splits the heap, which only 'pile grundy' takes");
  if (text.start.empty())
    throw InputError(rules.source + " has no start; add start = [...] to it, or give --start");
  place_ = text.start.front();
  if (text.start.size() != rules.pile_count()) {
    place_.refuse(fmt::format("the start needs one value for each pile ({}), but has {}",
                              io::join(rules.scope.variables, ", "), text.start.size()));
  }
  __int128_t count = 1;
  for (const RangeText* written : mentioned_ranges(text, rules)) {
    const std::string& name = written->name.text;
    Range range = read_range(*written, scope_, kMaxStarts);
    range.is_open = std::ranges::any_of(text.open, [&](const Text& open) { return open.text == name; });
    if (range.is_open && !range.list.empty())
      written->name.refuse(fmt::format("{} is a list, so it cannot be open; give it two bounds", name));
    count *= range.size();
    if (count > kMaxStarts)
      written->name.refuse(
          fmt::format("the ranges give more starts than the limit of {}; narrow them", kMaxStarts));
    ranges_.push_back(range);
    scope_.variables.push_back(name);
  }
  for (const Text& pile : text.start) formulas_.push_back(parse_number(pile, scope_));
  scope_.variables.insert(scope_.variables.end(), rules.scope.variables.begin(), rules.scope.variables.end());
}

Starts::Starts(const Position& position)
    : formulas_(position.begin(), position.end()), width_(position.size()) {}

Position StartRun::position_at(std::int64_t lane) const {
  Position numbers;
  numbers.reserve(position.size());
  for (const Strip& number : position) numbers.push_back(number.at(lane));
  return numbers;
}

Start StartRun::start_at(std::int64_t lane) const {
  Start start{{}, values.size() - position.size()};
  start.values.reserve(values.size());
  for (const Strip& number : values) start.values.push_back(number.at(lane));
  return start;
}

bool Starts::are_listed() const {
  return std::ranges::any_of(ranges_, [](const Range& range) { return !range.list.empty(); });
}

std::string Starts::label(const Start& start) const {
  std::vector<std::string> settings;
  for (std::size_t index = 0; index < ranges_.size(); ++index)
    settings.push_back(fmt::format("{} = {}", ranges_[index].name, start.values[index]));
  return io::join(settings, ", ");
}

std::optional<Start> Starts::at(std::int64_t value) const {
  Start start{{value}, 1};
  for (const Expression& pile : formulas_) start.values.push_back(pile.evaluate({&value, 1}));
  if (width_ > formulas_.size()) start.values.push_back(memory_);
  return end_.evaluate(start.position()) == 0 ? std::optional(start) : std::nullopt;
}

Starts Starts::widened(std::size_t range, std::int64_t most) const {
  Starts wider = *this;
  Range& own = wider.ranges_[range];
  own.most += std::max<std::int64_t>(0, most - own.most + own.step - 1) / own.step * own.step;
  return wider;
}

Starts Starts::only(std::int64_t value) const {
  Starts one = *this;
  one.ranges_[0] = {ranges_[0].name, value, value};
  return one;
}

Starts Starts::closed() const {
  Starts bounded = *this;
  for (Range& range : bounded.ranges_) range.is_open = false;
  return bounded;
}

Starts Starts::with_second_to_move() const {
  Starts other = *this;
  other.memory_ = kSecondToMove;
  return other;
}

Starts Starts::with_ended() const {
  Starts all = *this;
  all.end_ = Expression(0);
  all.is_signed_ = true;
  return all;
}

std::vector<Starts> Starts::pieces(std::int64_t size) const {
  if (ranges_.empty() || !ranges_[0].list.empty()) return {*this};
  for (const Range& range : std::span(ranges_).subspan(1))
    size = std::max<std::int64_t>(size / range.size(), 1);
  std::vector<Starts> all;
  for (std::int64_t done = 0; done < ranges_[0].size(); done += size) {
    Range& own = all.emplace_back(*this).ranges_[0];
    own.least += done * own.step;
    own.most = own.least + (std::min(size, own.size()) - 1) * own.step;
  }
  return all;
}

bool Starts::operator==(const Starts& other) const {
  return ranges_ == other.ranges_ && formulas_ == other.formulas_ && memory_ == other.memory_;
}

void Starts::refuse(std::string_view cause, std::span<const Strip> values) const {
  Start start;
  for (const Strip& value : values) start.values.push_back(value.first);
  place_.refuse(ranges_.empty() ? fmt::format("the start {}", cause)
                                : fmt::format("with {}, the start {}", label(start), cause));
}

void Starts::for_each_run(const RunControl& control, const VisitRun& visit) const {
  std::vector<Strip> values(ranges_.size() + width_);
  const std::span<Strip> position = std::span(values).subspan(ranges_.size());
  if (memory_ != 0) position.back() = {memory_};
  std::vector<std::int64_t> places(ranges_.size());  // in each range
  const bool has_runs = !ranges_.empty() && ranges_.back().list.empty();
  if (has_runs) values[ranges_.size() - 1].step = ranges_.back().step;

  expression::StripEvaluator strips(1);
  for (std::uint64_t turn = 1;; ++turn) {
    if (turn % 4096 == 0) control.throw_if_stopped();
    for (std::size_t index = 0; index < ranges_.size(); ++index)
      values[index].first = ranges_[index].at(places[index]);
    strips.begin(has_runs ? ranges_.back().size() - places.back() : 1);
    bool ended = false;
    const char* where = "its formula";
    try {
      for (std::size_t pile = 0; pile < formulas_.size(); ++pile)
        position[pile] = strips.evaluate(formulas_[pile], values);
      where = "'end'";
      ended = !strips.evaluate(end_, position).is_zero();
    } catch (const expression::ArithmeticError& error) {
      refuse(fmt::format("meets {} in {}", error.what(), where), values);
    }
    for (std::size_t pile = 0; pile < formulas_.size() && !ended && !is_signed_; ++pile) {
      if (strips.combine(Operation::less, position[pile]).is_zero()) continue;
      refuse("has a negative pile; narrow the range, or make the game signed", values);
    }
    if (!ended && !visit({values, position, strips.length()})) return;

    // Count on, as an odometer does.
    std::int64_t advance = strips.length();
    std::size_t index = ranges_.size();
    for (; index > 0 && (places[index - 1] += advance) >= ranges_[index - 1].size(); --index, advance = 1)
      places[index - 1] = 0;
    if (index == 0) return;
  }
}

void Starts::for_each_position(const RunControl& control,
                               const std::function<void(PositionView)>& visit) const {
  Position position(width_);
  for_each_run(control, [&](const StartRun& run) {
    for (std::int64_t lane = 0; lane < run.length; ++lane) {
      if (lane % 4096 == 4095) control.throw_if_stopped();
      for (std::size_t index = 0; index < width_; ++index) position[index] = run.position[index].at(lane);
      visit(position);
    }
    return true;
  });
}

void Starts::for_each_run_in_order(const RunControl& control, const VisitRun& visit) const {
  bool is_in_order = true;
  Position last;
  for_each_run(control, [&](const StartRun& run) {
    const Position first = run.position_at(0);
    is_in_order = !is_before(first, last);
    last = run.position_at(run.length - 1);
    return is_in_order &= !is_before(last, first);
  });
  if (is_in_order || are_listed()) return for_each_run(control, visit);
  constexpr std::size_t kBytesEach = 300;
  for (const Start& start : sorted(control, kBytesEach)) {
    std::vector<Strip> values;
    for (const std::int64_t value : start.values) values.push_back({value});
    if (!visit({values, std::span(values).subspan(ranges_.size()), 1})) return;
  }
}

void Starts::require_any(const RunControl& control) const {
  bool has_any = false;
  for_each_run(control, [&](const StartRun&) { return !(has_any = true); });
  if (has_any) return;
  place_.refuse(
      fmt::format("the game is already over at {}; choose another start, or mend the end{}",
                  ranges_.empty() ? "this start" : "every start",
                  ranges_.empty() && formulas_.size() > 1
                      ? fmt::format(" (these numbers are one position with {} piles)", formulas_.size())
                      : ""));
}

std::size_t Starts::require_room(const RunControl& control, std::size_t bytes_each) const {
  std::size_t count = 0;
  for_each_run(control, [&](const StartRun& run) {
    count += run.length;
    if (count <= control.memory_bytes() / bytes_each) return true;
    throw memory_stop(control,
                      "a list of all the starts would pass the memory limit of {}; narrow the range, ask for "
                      "counts (--summary), or raise --memory");
  });
  return count;
}

std::vector<Start> Starts::sorted(const RunControl& control, std::size_t bytes_each) const {
  std::vector<Start> starts;
  starts.reserve(require_room(control, bytes_each));
  for_each_run(control, [&](const StartRun& run) {
    for (std::int64_t lane = 0; lane < run.length; ++lane) starts.push_back(run.start_at(lane));
    return true;
  });
  const auto before = [](const Start& a, const Start& b) { return is_before(a.position(), b.position()); };
  if (!are_listed() && !std::ranges::is_sorted(starts, before)) std::ranges::stable_sort(starts, before);
  return starts;
}

std::vector<std::int64_t> Starts::sorted_values(std::vector<std::int64_t> values) const {
  const Range& range = ranges_[0];
  std::erase_if(values, [&](std::int64_t value) { return !range.place_of(value) || !at(value); });
  std::ranges::sort(values, {}, [&](std::int64_t value) {
    return std::pair(are_listed() ? Position() : at(value).value().copy_position(), range.place_of(value));
  });
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

}  // namespace bullpen::piles
