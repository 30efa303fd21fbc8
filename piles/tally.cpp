#include "piles/tally.hpp"

#include <oneapi/tbb/parallel_for.h>

#include "piles/pile_game.hpp"

namespace bullpen::piles {
namespace {

void add_classes(const Solution& solution, const StartRun& run, std::int64_t lane,
                 std::span<const Outcome> first_to_move, Tally& tally) {
  std::vector<expression::Strip> position(run.position.begin(), run.position.end());
  position.back() = {kSecondToMove};
  std::vector<Outcome> second_to_move(first_to_move.size());
  solution.outcomes(position, lane, second_to_move);
  for (std::size_t i = 0; i < first_to_move.size(); ++i) {
    tally.unknown_with_second_to_move += second_to_move[i].winner == Winner::unknown ? 1 : 0;
    if (const auto found = class_of(first_to_move[i].winner, second_to_move[i].winner))
      ++tally.classes[static_cast<int>(*found)];
  }
}

Tally count_in_turn(const Solution& solution, const Starts& starts, const RunControl& control) {
  const bool has_classes = is_partizan(solution.game());
  Tally tally;
  solution.for_each_outcome(
      starts, control, [&](const StartRun& run, std::int64_t lane, std::span<const Outcome> outcomes) {
        // Four 16-bit counters in one register, which a batch cannot overflow.
        std::uint64_t packed = 0;
        for (const Outcome outcome : outcomes)
          packed += std::uint64_t{1} << 16 * static_cast<int>(outcome.winner);
        for (std::size_t winner = 0; winner < tally.winners.size(); ++winner)
          tally.winners[winner] += static_cast<std::int64_t>(packed >> 16 * winner & 0xFFFF);
        if (has_classes) add_classes(solution, run, lane, outcomes, tally);
        return true;
      });
  return tally;
}

}  // namespace

Tally count_outcomes(const Solution& solution, const Starts& starts, const RunControl& control) {
  constexpr std::int64_t kStartsInAPiece = 1 << 20;
  const std::vector<Starts> pieces = starts.pieces(kStartsInAPiece);
  if (pieces.size() == 1) return count_in_turn(solution, starts, control);
  std::vector<Tally> tallies(pieces.size());
  tbb::parallel_for(std::size_t{0}, pieces.size(),
                    [&](std::size_t i) { tallies[i] = count_in_turn(solution, pieces[i], control); });
  Tally all;
  for (const Tally& tally : tallies) {
    for (std::size_t i = 0; i < all.winners.size(); ++i) {
      all.winners[i] += tally.winners[i];
      all.classes[i] += tally.classes[i];
    }
    all.unknown_with_second_to_move += tally.unknown_with_second_to_move;
  }
  return all;
}

}  // namespace bullpen::piles
