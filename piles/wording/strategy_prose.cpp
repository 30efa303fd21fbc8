#include "piles/wording/strategy_prose.hpp"

#include "piles/tree.hpp"
#include "piles/wording/facts.hpp"
#include "piles/wording/phrases.hpp"

namespace bullpen::piles {
namespace {

constexpr std::size_t kMostListed = 12;
constexpr std::size_t kMostLines = 40;

std::string positions_text(const Game& game, const std::vector<Option>& choices, Language language) {
  std::vector<std::string> texts;
  for (const Option& option : choices) texts.push_back(reached_text(game, option.moves, option.to, language));
  return listed(std::move(texts), kMostListed);
}

// The recursions are no deeper than kMostLines.
struct Prose {
  const Solution& solution;
  const Language language;
  const Game& game = solution.game();
  Lines lines;
  bool is_cut = false;

  bool is_full() { return is_cut |= lines.size() >= kMostLines; }
  bool is_over(PositionView position) const { return result_for_last_mover(game, position).has_value(); }
  void add(std::size_t level, const std::string& sentence) {
    lines.push_back(std::string(2 * level, ' ') + capitalized(sentence) + ".");
  }

  // For a move that ends the game in its maker's loss.
  std::string suicide(Winner mover, const std::vector<Move>& moves, PositionView to) const {
    return phrase(language, "if {} moves to {}, he loses at once{}",
                  "если {} получает позицию {}, он сразу проигрывает{}", player(mover, language),
                  reached_text(game, moves, to, language), because_of_end(game, to, language));
  }
  std::string if_then(Winner mover, const std::vector<Move>& moves, PositionView to) const {
    return phrase(language, "if {}, ", "если {}, то ", move_clause(game, mover, moves, to, language));
  }

  Lines finish() {
    if (is_cut)
      add(0, phrase(language, "the remaining cases go the same way, and are left out for their length",
                    "остальные случаи разбираются так же и опущены из-за длины"));
    return std::move(lines);
  }
};

// Tells a strategy a line at a time: a move of the loser, together with the winner's reply.
struct Teller : Prose {
  std::set<Position>& told;

  void reply(const std::string& before, const TreeNode& node, Winner winner, std::size_t level) {
    const bool is_told = !node.winner && told.contains(node.position);
    add(level, before + move_clause(game, winner, node.moves, node.position, language) +
                   (is_told ? phrase(language, ", which was shown above to lose for the player to move",
                                     "; выше показано, что она проигрышна для того, чей ход")
                            : ""));
    if (!node.winner && !is_told) tell_lost(node.position, winner, level + 1);
  }

  void tell_lost(PositionView position, Winner winner, std::size_t level) {
    const Tree tree = build_tree(solution, position, {.max_depth = 2});
    is_cut |= tree.cut_depth.value_or(2) < 2;
    for (const std::size_t index : tree.nodes[0].children) {
      if (is_full()) return;
      const TreeNode& node = tree.nodes[index];
      if (node.winner) {
        add(level, suicide(opponent(winner), node.moves, node.position));
      } else {
        reply(if_then(opponent(winner), node.moves, node.position), tree.nodes[node.children[0]], winner,
              level);
      }
    }
    if (!is_cut) told.emplace(position.begin(), position.end());
  }
};

// Tells how the other player keeps `side` from winning in time.
struct Defence : Prose {
  Winner side;

  std::string no_move_wins(const std::vector<Option>& choices) const {
    if (choices.empty())
      return phrase(language, "{0} has no move", "у {1} нет ходов", player(side, language),
                    player_genitive(side, language));
    std::vector<std::string> texts;
    for (const Option& option : choices) {
      const bool loses = is_over(option.to);
      texts.push_back(reached_text(game, option.moves, option.to, language) +
                      (loses ? phrase(language, " (a loss{})", " (поражение{})",
                                      because_of_end(game, option.to, language))
                             : ""));
    }
    return phrase(language, "no move of {} wins at once, for he can reach only {}",
                  "ни один ход {} не приносит победы сразу: можно получить только {}",
                  player_genitive(side, language), listed(std::move(texts), kMostListed));
  }

  // `side` is to move.
  void attack(PositionView position, std::int64_t plies, std::size_t level) {
    const std::vector<Option> choices = options(solution, position);
    if (plies <= 1 || choices.empty()) return add(level, no_move_wins(choices));
    for (const Option& option : choices) {
      if (is_full()) return;
      if (is_over(option.to)) {
        add(level, suicide(side, option.moves, option.to));
      } else {
        defend(if_then(side, option.moves, option.to), option.to, plies - 1, level);
      }
    }
  }

  // The other player is to move, and makes his best move.
  void defend(const std::string& before, PositionView position, std::int64_t plies, std::size_t level) {
    const std::vector<Option> choices = options(solution, position);
    if (choices.empty())
      return add(level, before + phrase(language, "the opponent wins, having no move",
                                        "противник выигрывает, так как у него нет ходов"));
    const Option& best = best_option(choices);
    const std::string clause = before + move_clause(game, opponent(side), best.moves, best.to, language);
    if (is_over(best.to)) return add(level, clause);
    if (plies <= 1)
      return add(level, clause + phrase(language, ", and the game goes on", ", и игра продолжается"));
    if (plies == 2)
      return add(level, clause + phrase(language, ", and then ", ", после чего ") +
                            no_move_wins(options(solution, best.to)));
    add(level, clause);
    attack(best.to, plies - 1, level + 1);
  }
};

}  // namespace

std::string move_clause(const Game& game, Winner mover, const std::vector<Move>& moves, PositionView to,
                        Language language) {
  std::string clause = phrase(language, "{} moves to {}", "{} получает позицию {}", player(mover, language),
                              reached_text(game, moves, to, language));
  const std::optional<bool> wins = result_for_last_mover(game, to);
  if (!wins) return clause;
  return clause +
         (*wins ? phrase(language, " and wins", " и выигрывает")
                : phrase(language, " and so loses", " и этим проигрывает")) +
         because_of_end(game, to, language);
}

Lines explain_strategy(const Solution& solution, PositionView position, Language language,
                       std::set<Position>& told) {
  const Winner winner = solution.outcome(position).winner;
  if (winner == Winner::unknown) return {};
  if (winner == Winner::draw) {
    std::vector<Option> choices = options(solution, position);
    std::erase_if(choices, [](const Option& option) { return option.outcome.winner != Winner::draw; });
    return {phrase(
        language,
        "The first player has no winning move, but keeps the draw by moving to {}; the same is then true of "
        "his opponent, so the game need never end.",
        "Выигрышного хода у Пети нет, но ничью сохраняет переход в {}; после него в таком же положении "
        "оказывается Ваня, и игра может длиться бесконечно.",
        positions_text(solution.game(), choices, language))};
  }
  Teller teller{{solution, language}, told};
  if (winner == Winner::second) {
    teller.tell_lost(position, winner, 0);
  } else if (const Tree tree = build_tree(solution, position, {.max_depth = 1}); tree.nodes.size() > 1) {
    teller.reply("", tree.nodes[1], winner, 0);
  }
  return teller.finish();
}

Lines explain_no_forced_win(const Solution& solution, PositionView position, Winner side, std::int64_t plies,
                            Language language) {
  Defence defence{{solution, language}, side};
  side == Winner::first ? defence.attack(position, plies, 0) : defence.defend("", position, plies, 0);
  return defence.finish();
}

std::string example_play(const Solution& solution, PositionView position, std::int64_t plies,
                         Language language, const RunControl& control) {
  std::vector<std::string> turns;
  Position now(position.begin(), position.end());
  for (std::int64_t ply = 1; ply <= plies && turns.size() <= kMostListed; ++ply) {
    for (const Option& option : options(solution, now)) {
      if (solution.has_play(option.to, plies - ply, control) != true) continue;
      turns.push_back(move_clause(solution.game(), ply % 2 == 1 ? Winner::first : Winner::second,
                                  option.moves, option.to, language));
      now = option.to;
      break;
    }
  }
  return phrase(language, "A play that shows it: {}.", "Пример партии: {}.", listed(turns, kMostListed));
}

NoPlay explain_no_play(const Game& game, PositionView position, std::int64_t plies, Language language) {
  constexpr std::size_t kMostPositions = 2000;
  std::set<Position> reached = {{position.begin(), position.end()}};
  for (std::int64_t ply = 0; ply < plies && !reached.empty(); ++ply) {
    Moves moves;
    for (const Position& from : reached) {
      if (game.ending(from) == Ending::none) game.list_moves(from, moves);
      if (moves.size() > kMostPositions || ply > std::int64_t{kMostLines}) return {};
    }
    reached.clear();
    for (std::size_t i = 0; i < moves.size(); ++i) reached.emplace(moves.to(i).begin(), moves.to(i).end());
  }
  const Winner side = plies % 2 == 1 ? Winner::first : Winner::second;
  const std::string turn = ordinal((plies + 1) / 2, OrdinalForm::genitive, language);
  if (reached.empty())
    return {phrase(language, "Every play is over before the {} move of {}.",
                   "Любая партия заканчивается до {} хода {}.", turn, player_genitive(side, language))};

  const auto goes_on = [&](const Position& one) { return !result_for_last_mover(game, one); };
  if (std::ranges::all_of(reached, goes_on) && distance_to_end(game, position)) {
    const Position& nearest = *std::ranges::min_element(
        reached, {}, [&](const Position& one) { return distance_to_end(game, one); });
    return {phrase(language,
                   "Of all positions that can arise after the {} move of {}, the nearest to the end is {}, "
                   "and even there the game is not over{}.",
                   "Из всех позиций, возможных после {} хода {}, ближе всего к концу игры {}, но и в ней "
                   "игра не окончена{}.",
                   turn, player_genitive(side, language), game.position_text(nearest),
                   because_of_end(game, nearest, language)),
            distance_to_end(game, nearest)};
  }
  std::vector<std::string> texts;
  for (const Position& one : reached) {
    std::string text =
        game.position_text(one) + (goes_on(one) ? ""
                                                : phrase(language, " (a loss{})", " (поражение{})",
                                                         because_of_end(game, one, language)));
    if (texts.empty() || texts.back() != text) texts.push_back(std::move(text));
  }
  return {phrase(language,
                 "After the {} move of {} the position can only be {}, and he has won in none of them.",
                 "После {} хода {} возможны только позиции {}, и ни в одной из них он не выигрывает.", turn,
                 player_genitive(side, language), listed(texts, 2 * kMostListed))};
}

}  // namespace bullpen::piles
