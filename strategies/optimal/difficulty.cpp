// Which games the exact search solves in seconds. It only chooses defaults; tuning.hpp has the limits.
#include <algorithm>

#include "engine/feedback/rule.hpp"
#include "strategies/optimal/search.hpp"
#include "strategies/optimal/tuning.hpp"

namespace bullpen::strategies {
namespace {

using engine::Family;
using namespace optimal::tuning;

// Whether a reply is a single count.
bool tells_little(const engine::Game& game) {
  const engine::FeedbackRule::Traits& rule = game.rules().feedback().rule().traits;
  return !rule.has_anagram_groups && !rule.marks_positions;
}

bool is_small_numeric_game(const engine::Game& game) {
  const engine::Rules& rules = game.rules();
  if (rules.family == Family::words || tells_little(game) || rules.length >= std::ssize(kQuickBullsCodes))
    return false;
  if (rules.pool == engine::Pool::hard) return game.codes().size() <= kQuickHardModeCodes;
  const std::size_t most =
      (rules.family == Family::bulls ? kQuickBullsCodes : kQuickMastermindCodes)[rules.length];
  const bool twice = rules.pool == engine::Pool::any && rules.length <= kQuickLengthWithAnyGuess;
  return game.codes().size() <= (twice ? 2 * most : most);
}

std::size_t largest_open_set(const engine::Game& game) {
  if (!game.first()) return game.secrets().size();
  std::size_t largest = 0;
  for (const engine::Part& part : game.split(game.secrets(), *game.first()))
    largest = std::max(largest, part.secrets.size());
  return largest;
}

bool is_quick_table(const engine::Game& game) {
  const std::size_t secrets = largest_open_set(game);
  const auto parts = static_cast<std::size_t>(game.source().most_parts());
  if (secrets <= kQuickSecretsWithOneCount) return true;
  if (game.symmetry_group() != nullptr && parts >= kQuickPartsWithSymmetry &&
      game.id_count() <= kQuickCodesUntilKnown)
    return true;
  return secrets <= kQuickSecretsWithMarks &&
         (game.guess_count() <= kQuickColumns || parts * kQuickSecretsEachPart >= secrets);
}

}  // namespace

bool is_quick_to_solve(const engine::Game& game) {
  const std::size_t most =
      game.weights_ignore_labels() ? kQuickSecretsWithCosts : kQuickSecretsWithAnyWeights;
  if (!game.costs_are_totals() && largest_open_set(game) > most) return false;
  if (game.rules().table) return is_quick_table(game);
  const bool ends_known = game.rules().ending == engine::Ending::known;
  if (is_small_numeric_game(game) && (!ends_known || game.guess_count() <= kQuickCodesUntilKnown))
    return true;
  const engine::Rules& rules = game.rules();
  const std::size_t secrets = largest_open_set(game);
  if (tells_little(game)) return secrets <= kQuickSecretsWithOneCount;
  if (rules.feedback().rule().traits.marks_positions) return secrets <= kQuickSecretsWithMarks;
  if (rules.family == Family::words)
    return secrets <= kQuickWords || secrets * game.codes().size() <= kQuickWordPairs;
  const bool medium = rules.length <= kMediumGameLength && game.codes().size() <= kMediumGameCodes;
  return secrets <= (medium ? kQuickNumbersInMediumGame : kQuickNumbersInLargeGame);
}

}  // namespace bullpen::strategies
