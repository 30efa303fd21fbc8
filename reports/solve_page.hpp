#pragma once

#include <array>
#include <memory>

#include "output/html.hpp"
#include "piles/solution.hpp"
#include "piles/starts.hpp"

// The tables and the page of `pile solve`.
namespace bullpen::reports {

using Tally = std::array<std::int64_t, 4>;  // by Winner

struct SolvedStart {
  piles::Position start;
  piles::Outcome outcome;
  std::optional<std::vector<piles::Option>> winning_moves;
  output::Record more;  // its class or its nim value

  std::optional<std::int32_t> plies() const {
    return outcome.winner < piles::Winner::draw ? std::optional(outcome.plies) : std::nullopt;
  }
};

output::Record summary_fields(const Tally& tally, piles::Language language);
output::Table summary_table(const Tally& tally, piles::Language language);
output::Table position_table(const piles::Game& game, std::span<const SolvedStart> rows,
                             piles::Language language);

struct SolvePage {
  std::shared_ptr<const piles::Game> game;
  piles::Starts starts;
  std::shared_ptr<const piles::Solution> solution;
  Tally tally;
  std::vector<SolvedStart> rows;  // none with --summary
  piles::Language language;

  // What the search left unknown, in sentences.
  std::vector<std::string> unknown_parts() const;
  // Throws Stopped, for it goes through all the positions again.
  std::string html(const output::PageOrigin& origin, const RunControl& control) const;
  // What can be written at once, after a stop.
  std::string html_without_maps(output::PageOrigin origin) const;
};

}  // namespace bullpen::reports
