#include "strategies/one_step/best_guess.hpp"

#include <fmt/format.h>

#include "engine/symmetry/relabeller.hpp"

namespace bullpen::strategies::one_step {

std::optional<engine::Symmetry> symmetry_of(const engine::Position& position) {
  // Symmetry keeps the first guess in the order of the codes, which must be that of the ties.
  if (position.secrets.size() <= engine::kMaxKernelRows || !position.game.source().codes().ascending.empty())
    return std::nullopt;
  engine::Relabeller relabeller(position.game, [&] { position.control.throw_if_stopped(); });
  if (!relabeller.enabled()) return std::nullopt;
  engine::Symmetry symmetry;
  relabeller.find_symmetry(position.secrets, symmetry);
  return symmetry.trivial() ? std::nullopt : std::optional(std::move(symmetry));
}

bool keeps_any(const engine::Symmetry& symmetry, const engine::Position& position, engine::Column first,
               engine::Column end) {
  for (engine::Column column = first; column < end; ++column) {
    if (symmetry.keeps(position.game.codes()[position.table.guess_at(column)])) return true;
  }
  return false;
}

void report_ranking(const engine::Position& position) {
  position.control.throw_if_stopped();
  position.control.report_progress(
      [&] { return fmt::format("ranking guesses for {} secrets", position.secrets.size()); });
}

}  // namespace bullpen::strategies::one_step
