#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "expression/strips.hpp"
#include "piles/game.hpp"
#include "piles/rules/rules.hpp"
#include "runtime/run_control.hpp"

namespace bullpen::piles {

inline constexpr std::int64_t kMaxStarts = 10'000'000'000;

struct Range {
  std::string name;
  std::int64_t least = 0;
  std::int64_t most = 0;
  bool is_open = false;            // `most` is only where the search stops
  std::int64_t step = 1;           // `most` is a whole number of steps from `least`
  std::vector<std::int64_t> list;  // if there is one, only these values count, and in this order

  std::int64_t size() const { return list.empty() ? (most - least) / step + 1 : std::ssize(list); }
  std::int64_t at(std::int64_t place) const { return list.empty() ? least + place * step : list[place]; }
  std::optional<std::int64_t> place_of(std::int64_t value) const;
  bool operator==(const Range&) const = default;
};

// Throws InputError, with the place of the fault, unless the range has from 1 to `most_values` values.
Range read_range(const RangeText& text, const expression::Scope& scope, std::int64_t most_values);

// One start.
struct Start {
  Position values;  // the ranges' variables, then the position
  std::size_t range_count = 0;

  PositionView position() const { return PositionView(values).subspan(range_count); }
  Position copy_position() const { return {position().begin(), position().end()}; }
};

// Consecutive starts, in which every number changes by a fixed step.
struct StartRun {
  std::span<const expression::Strip> values;    // the ranges' variables, then the position
  std::span<const expression::Strip> position;  // the end of `values`
  std::int64_t length = 0;

  Position position_at(std::int64_t lane) const;
  Start start_at(std::int64_t lane) const;
};

// The starting positions of a problem, without those that have already ended. There may be far more than
// fit in memory, so they are made as they are asked for.
class Starts {
 public:
  // Throws InputError with the place of the fault.
  Starts(const StartsText& text, const Rules& rules);
  // One position of any game.
  explicit Starts(const Position& position);

  // Only those that the start mentions.
  const std::vector<Range>& ranges() const { return ranges_; }
  // What a question may name: the ranges' variables, the piles and the parameters.
  const expression::Scope& scope() const { return scope_; }
  // One for each pile, over the ranges' variables.
  const std::vector<expression::Expression>& formulas() const { return formulas_; }

  // Then their order is that of the ranges, and not that of their positions.
  bool are_listed() const;
  // "S = 22", or "K = 1, S = 2".
  std::string label(const Start& start) const;

  // For starts with one range: that of this value, unless it has ended.
  std::optional<Start> at(std::int64_t value) const;
  // The numbers of a position.
  std::size_t width() const { return width_; }
  // The same, with that range taken on to `most`.
  Starts widened(std::size_t range, std::int64_t most) const;
  // For starts with one range: just that of this value.
  Starts only(std::int64_t value) const;
  // The same, with each open range taken to end where it stands.
  Starts closed() const;
  // The same in a game whose players have different moves, with the second player to move.
  Starts with_second_to_move() const;
  // The same with those that have ended, so that there is one for every value of the ranges.
  Starts with_ended() const;
  // The same starts, in pieces of about that many, where the first range allows.
  std::vector<Starts> pieces(std::int64_t size) const;

  // Throws InputError if the game is over at every start.
  void require_any(const RunControl& control) const;
  // By the ranges, of which the last changes fastest, until `visit` returns false.
  using VisitRun = std::function<bool(const StartRun&)>;
  void for_each_run(const RunControl& control, const VisitRun& visit) const;
  void for_each_position(const RunControl& control, const std::function<void(PositionView)>& visit) const;
  // In their order, as `sorted` gives them. Where that is another, they have to fit in memory.
  void for_each_run_in_order(const RunControl& control, const VisitRun& visit) const;
  // How many there are. Throws Stopped if they would not fit in memory at `bytes_each`.
  std::size_t require_room(const RunControl& control, std::size_t bytes_each) const;
  // In the order of their positions, unless they are listed; if there is such room.
  std::vector<Start> sorted(const RunControl& control, std::size_t bytes_each) const;
  // For starts with one range: those of the values that give a start, once each and in that order.
  std::vector<std::int64_t> sorted_values(std::vector<std::int64_t> values) const;

  bool operator==(const Starts& other) const;

 private:
  [[noreturn]] void refuse(std::string_view cause, std::span<const expression::Strip> values) const;

  Text place_;
  std::vector<Range> ranges_;
  expression::Scope scope_;
  std::vector<expression::Expression> formulas_;
  expression::Expression end_{0};
  std::size_t width_ = 0;
  bool is_signed_ = true;
  std::int64_t memory_ = 0;
};

}  // namespace bullpen::piles
