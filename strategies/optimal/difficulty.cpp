// Which games the exact search solves in seconds. The limits are from timings, and err towards "no".
#include <algorithm>

#include "engine/feedback/rule.hpp"
#include "strategies/optimal/search.hpp"

namespace bullpen::strategies {
namespace {

using engine::Family;

// A reply that is a single count tells little, so trees are deep and the bounds by counting are weak.
bool tells_little(const engine::Game& game) {
  const engine::FeedbackRule::Traits& rule = game.feedback().rule().traits;
  return !rule.has_anagram_groups && !rule.marks_positions;
}

// Symmetry and groups make numeric games far easier than their size suggests, and so any position in them.
bool is_small_numeric_game(const engine::Game& game) {
  const engine::Rules& rules = game.rules();
  if (rules.family == Family::words || tells_little(game) || rules.length > 7) return false;
  if (rules.pool == engine::Pool::hard) return game.codes().size() <= 1500;
  // Long codes without repeats are mostly anagrams of each other,
  // and leave many guesses nearly as good as the best.
  constexpr std::size_t kMostBulls[] = {0, 255, 1500, 2800, 5100, 2600, 750, 0};
  constexpr std::size_t kMostMastermind[] = {0, 255, 1500, 2800, 5100, 3200, 4100, 2200};
  const std::size_t most = (rules.family == Family::bulls ? kMostBulls : kMostMastermind)[rules.length];
  // The pool `any` has more guesses than the game has secrets.
  return game.codes().size() <= (rules.pool == engine::Pool::any && rules.length <= 4 ? 2 * most : most);
}

std::size_t largest_open_set(const engine::Game& game) {
  if (!game.first()) return game.secrets().size();
  std::size_t largest = 0;
  for (const engine::Part& part : game.split(game.secrets(), *game.first()))
    largest = std::max(largest, part.secrets.size());
  return largest;
}

}  // namespace

bool is_quick_to_solve(const engine::Game& game) {
  if (is_small_numeric_game(game)) return true;
  const engine::Rules& rules = game.rules();
  const std::size_t secrets = largest_open_set(game);
  if (tells_little(game)) return secrets <= 24;
  if (game.feedback().rule().traits.marks_positions) return secrets <= 300;
  // Families such as bill, fill, hill… leave the bounds far below the truth, so a hundred words can take
  // longer than all 5040 numbers.
  if (rules.family == Family::words) return secrets <= 40 || secrets * game.codes().size() <= 10'000;
  return secrets <= (rules.length <= 5 && game.codes().size() <= 20'000 ? 300 : 100);
}

}  // namespace bullpen::strategies
