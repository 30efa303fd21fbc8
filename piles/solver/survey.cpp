#include "piles/solver/survey.hpp"

#include <random>

#include "expression/arithmetic.hpp"

namespace bullpen::piles {
namespace {

constexpr std::int64_t kFarthest = std::int64_t{1} << 40;
constexpr std::size_t kSampledPositions = 12;

struct Pile {
  std::int64_t least = expression::kMost;
  std::int64_t most = expression::kLeast;
  bool grows = false;
  bool shrinks = false;
};

// Returns the most moves that a position had.
double sample_moves(const PileGame& game, std::vector<Position> samples, std::vector<Pile>& piles) {
  std::size_t branching = 1;
  Moves moves;
  for (std::size_t next = 0; next < samples.size(); ++next) {
    const Position from = samples[next];
    moves.clear();
    game.list_moves(from, moves);
    branching = std::max(branching, moves.size());
    for (std::size_t index = 0; index < moves.size(); ++index) {
      const PositionView to = moves.to(index);
      if (game.ending(to) != Ending::none) continue;
      for (std::size_t pile = 0; pile < piles.size(); ++pile) {
        piles[pile].grows |= to[pile] > from[pile];
        piles[pile].shrinks |= to[pile] < from[pile];
      }
      if (samples.size() < kSampledPositions) samples.emplace_back(to.begin(), to.end());
    }
  }
  return static_cast<double>(branching);
}

// A guard may have hidden a pile's moves so far. The gaps between these starts are uneven, since guards are
// often periodic.
void sample_until_all_move(const PileGame& game, std::span<const Starts> starts, Survey& survey,
                           std::vector<Pile>& piles, const RunControl& control) {
  const auto some_is_still = [&] {
    return std::ranges::any_of(piles, [](const Pile& pile) { return !pile.grows && !pile.shrinks; });
  };
  constexpr std::uint64_t kFewestStarts = 2000;
  if (survey.starts < kFewestStarts) return;
  std::mt19937_64 random(survey.starts);
  for (const Starts& some : starts) {
    std::int64_t lane = 0;
    some.for_each_run(control, [&](const StartRun& run) {
      for (; lane < run.length && some_is_still();
           lane += 1 + static_cast<std::int64_t>(random() % (survey.starts / 32)))
        survey.branching = std::max(survey.branching, sample_moves(game, {run.position_at(lane)}, piles));
      lane -= run.length;
      return some_is_still();
    });
  }
}

// The last value of one pile, going from `edge` in `direction`, at which the game seems to go on.
std::optional<std::int64_t> farthest(const Rules& rules, Position position, std::size_t pile,
                                     std::int64_t edge, std::int64_t direction) {
  const auto is_over = [&](std::int64_t distance) {
    position[pile] = edge + direction * distance;
    return (position[pile] < 0 && !rules.is_signed) || rules.end.evaluate(position) != 0 ||
           (rules.legal && rules.legal->evaluate(position) == 0);
  };
  std::int64_t alive = 0;
  std::int64_t over = 1;
  // Three in a row, so that an end at scattered values, such as the primes, is not taken for a wall.
  for (; !(is_over(over) && is_over(over + 1) && is_over(over + 2)); over *= 2) {
    if (over > kFarthest) return std::nullopt;
    alive = over;
  }
  while (over - alive > 1) {
    const std::int64_t middle = alive + (over - alive) / 2;
    (is_over(middle) ? over : alive) = middle;
  }
  return edge + direction * alive;
}

std::vector<Axis> find_box(const Rules& rules, const std::vector<Pile>& piles) {
  Position corner;  // where the game is farthest from its end
  for (const Pile& pile : piles) corner.push_back(pile.shrinks && !pile.grows ? pile.most : pile.least);
  std::vector<Axis> box;
  for (std::size_t index = 0; index < piles.size(); ++index) {
    const Pile& pile = piles[index];
    const auto most = pile.grows ? farthest(rules, corner, index, pile.most, 1) : pile.most;
    const auto least = pile.shrinks ? farthest(rules, corner, index, pile.least, -1) : pile.least;
    if (!least || !most) return {};
    box.push_back({pile.shrinks ? *most : *least, pile.shrinks ? -1 : 1, *most - *least + 1});
  }
  return box;
}

}  // namespace

Survey survey_game(const PileGame& game, std::span<const Starts> starts, const RunControl& control) {
  Survey survey;
  std::vector<Pile> piles(game.rules().pile_count());
  std::vector<Position> samples(3, Position(game.width()));  // the first start, a middle one and the last
  for (const Starts& some : starts) {
    some.for_each_run(control, [&](const StartRun& run) {
      for (std::size_t index = 0; index < piles.size(); ++index) {
        const expression::Strip& values = run.position[index];
        if (survey.starts == 0) {
          samples[0][index] = values.first;
          samples[1][index] = values.at(run.length / 2);
        }
        samples[2][index] = values.at(run.length - 1);
        piles[index].least = std::min({piles[index].least, values.first, samples[2][index]});
        piles[index].most = std::max({piles[index].most, values.first, samples[2][index]});
      }
      survey.starts += run.length;
      return true;
    });
  }
  const auto is_far = [](const Pile& pile) { return pile.least < -kFarthest || pile.most > kFarthest; };
  if (survey.starts == 0 || std::any_of(piles.begin(), piles.end(), is_far)) return survey;
  survey.first_start = samples[0];
  for (const Pile& pile : piles) survey.start_box.push_back({pile.least, 1, pile.most - pile.least + 1});
  if (game.rules().is_partizan()) samples[1].back() = kSecondToMove;
  try {
    survey.branching = sample_moves(game, std::move(samples), piles);
    sample_until_all_move(game, starts, survey, piles, control);
    survey.box = find_box(game.rules(), piles);
  } catch (const InputError&) {
    return survey;  // the graph solver reports the fault, if it lies within what was asked
  }
  survey.volume = 1;
  for (const Axis& axis : survey.box) survey.volume *= static_cast<double>(axis.extent);
  survey.suits_table =
      !survey.box.empty() && !game.rules().remembers_moves() &&
      std::none_of(piles.begin(), piles.end(), [](const Pile& pile) { return pile.grows && pile.shrinks; });
  return survey;
}

}  // namespace bullpen::piles
