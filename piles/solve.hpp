#pragma once

#include <functional>
#include <memory>

#include "piles/solution.hpp"
#include "piles/starts.hpp"

namespace bullpen::piles {

// Where the search of a game that may have no end gives up, unless it is told otherwise.
inline constexpr std::uint64_t kDefaultMaxPositions = 5'000'000;

// How much must be known. By default it is every position that can arise.
struct Goal {
  enum class Method { automatic, table, graph };

  // Enough is known when every play of this many plies from a start is.
  std::optional<std::int64_t> horizon;
  // Or when this says so; it is asked now and then, while a large game is searched outwards from its starts.
  std::function<bool(const Solution&)> is_enough;
  // The most plies that Solution::has_play will be asked about.
  std::int64_t longest_play = 0;
  std::optional<std::uint64_t> max_positions;
  // For tests and benchmarks. `table` throws Failure for a game that does not fit one.
  Method method = Method::automatic;
};

// A limit or a signal leaves positions unknown and sets Solution::stop, or throws Stopped if nothing
// is known by then. The game must outlive the solution.
std::unique_ptr<Solution> solve(const Game& game, std::span<const Starts> starts, const Goal& goal,
                                const RunControl& control);

// Solves one position, as far as its winner, its length and its strategy tree need.
std::unique_ptr<Solution> solve(const Game& game, const Position& start, const RunControl& control = {},
                                std::optional<std::uint64_t> max_positions = {});

}  // namespace bullpen::piles
