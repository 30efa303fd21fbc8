#include "python/position.hpp"

#include "engine/game/history.hpp"
#include "engine/game/units.hpp"
#include "engine/sources/reply_table.hpp"
#include "io/strings.hpp"
#include "python/reply_rows.hpp"
#include "runtime/errors.hpp"
#include "runtime/memory.hpp"
#include "strategies/optimal/least_totals.hpp"

namespace bullpen::python {
namespace {

using engine::CodeId;
using strategies::Bounds;
using strategies::LeastTotals;

commands::Result answer(const engine::State& state, Position::Ask ask, std::optional<CodeId> guess,
                        LeastTotals& totals) {
  const engine::Costs& costs = state.game().costs();
  const std::int64_t offset =
      guess || state.played() > 0 || state.is_over() ? 0 : costs.offset() * costs.weight_of(state.secrets());
  const bool is_legal = guess && state.objection(*guess).empty();
  commands::Result result;
  try {
    const std::int64_t after = guess ? totals.least_total_after(state, *guess) : 0;
    const std::int64_t least = totals.least_total(state, is_legal ? after : engine::kCostLimit);
    if (ask != Position::Ask::best) {
      result.fields.set("answer", shown_cost(costs, guess ? after - least : least - offset));
    } else {
      result.fields.set(
          "answer", state.is_over() ? output::Value() : state.game().text(totals.best_guess(state, least)));
    }
  } catch (const Stopped& stop) {
    if (ask == Position::Ask::best) throw;
    const Bounds least = totals.bounds(state);
    const Bounds bounds = guess ? regret_within(totals.bounds_after(state, *guess), least, is_legal) : least;
    result.fields.set("bounds", output::List{shown_cost(costs, bounds.lower - offset),
                                             shown_cost(costs, bounds.upper - offset)});
    result.stop(stop);
  }
  return result;
}

}  // namespace

Position::Position(std::shared_ptr<const engine::Game> of_game, engine::Secrets secrets,
                   std::span<const engine::Turn> played)
    : game(std::move(of_game)), state(*game, secrets, played), turns(played.begin(), played.end()) {}

Position Position::after(const std::string& guess, const std::string& reply) const {
  if (!turns.empty() && turns.back().reply == engine::kWin)
    throw InputError("{} has already won the game, so no guess follows", game->text(turns.back().guess));
  if (turns.size() + 1 >= engine::kMaxGuesses)
    throw InputError("a game takes fewer than {} guesses", engine::kMaxGuesses);
  const CodeId id = game->parse_guess(guess, "the guess");
  const std::optional<engine::Reply> read = game->source().parse_reply(reply);
  if (!read) {
    throw InputError("{} is no reply to {}; give {}", io::in_quotes(reply), io::in_quotes(guess),
                     game->source().notation(id));
  }
  std::vector<engine::Turn> longer = turns;
  longer.push_back({id, *read});
  const std::optional<engine::State> next = state.after_told(id, longer.back().reply);
  if (!next) throw InputError(engine::explain_contradiction(*game, game->secrets(), longer));
  return {game, next->secrets(), longer};
}

Position Position::after_history(const std::string& history) const {
  Position position = *this;
  for (const engine::Clue& clue : engine::split_history(*game, history))
    position = position.after(clue.guess, clue.reply);
  return position;
}

std::size_t Position::cells_of_sizes(const RunControl& control) const {
  const std::size_t cells = game->guess_count() * game->source().reply_count();
  require_memory("the array of sizes", cells * sizeof(std::int64_t), control);
  return cells;
}

void Position::count_sizes(std::int64_t* sizes, const std::function<void()>& heartbeat) const {
  const std::size_t guesses = game->guess_count();
  const std::size_t secrets_for_each_heartbeat = 1 + (std::size_t{1} << 24) / guesses;
  ReplyRows rows(*game);
  for (std::size_t i = 0; i < state.secrets().size(); ++i) {
    if ((i + 1) % secrets_for_each_heartbeat == 0) heartbeat();
    rows.for_each_reply(state.secrets()[i],
                        [=](std::size_t guess, engine::Reply reply) { ++sizes[reply * guesses + guess]; });
  }
}

commands::Command Position::search(Ask ask, const std::string& guess) const {
  std::optional<CodeId> id;
  if (ask == Ask::regret) id = game->parse_guess(guess, "the guess");
  if (id && state.is_over()) throw InputError("the game is over, so no guess has a regret");
  const auto run = [own = *this, ask, id](const commands::Arguments&, commands::Files&,
                                          const RunControl& control) {
    commands::Result result;
    LeastTotals::run(*own.game, control, nullptr,
                     [&](LeastTotals& totals) { result = answer(own.state, ask, id, totals); });
    return result;
  };
  return {.name = "Position", .run = run};
}

std::vector<CodeId> as_listed(const engine::Game& game, engine::Secrets secrets) {
  std::vector<CodeId> listed(secrets.begin(), secrets.end());
  if (const auto& table = game.rules().table)
    std::ranges::sort(listed, {}, [&](CodeId secret) { return table->row_number(secret); });
  return listed;
}

}  // namespace bullpen::python
