#include "tests/support/plain_pile_search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace bullpen::testing {

std::int64_t PlainPileSearch::value(const piles::Text& formula, Piles piles, std::int64_t x, Piles chosen) {
  if (!parsed_.contains(formula.text)) {
    expression::Scope scope;
    for (const piles::Text& pile : text_.piles) scope.variables.push_back(pile.text);
    scope.variables.insert(scope.variables.end(), {"x", "other", "k", "i", "j"});
    parsed_.emplace(formula.text, expression::Expression::parse(formula.text, scope));
  }
  chosen.resize(2);
  piles.insert(piles.end(),
               {x, std::accumulate(piles.begin(), piles.end(), -x), chosen[0], chosen[0], chosen[1]});
  return parsed_.at(formula.text).evaluate(piles);
}

std::vector<PlainPileSearch::Piles> PlainPileSearch::choices(const piles::MoveText& move, const Piles& piles,
                                                             std::int64_t x) {
  std::vector<Piles> all = {{}};
  const auto choose = [&](const piles::BoundsText& bounds) {
    for (const Piles& so_far : std::exchange(all, {})) {
      for (auto number = value(bounds.least, piles, x, so_far);
           number <= value(bounds.most, piles, x, so_far); ++number)
        all.emplace_back(so_far).push_back(number);
    }
  };
  if (move.k) choose(*move.k);
  for (const piles::RangeText& range : move.choose) choose(range.bounds);
  return all;
}

const std::vector<PlainPileSearch::State>& PlainPileSearch::successors(const State& state) {
  const auto [entry, is_new] = successors_.try_emplace(state);
  const std::string rule = text_.no_repeat ? text_.no_repeat->text : "";
  for (int number = 0; is_new && number < std::ssize(text_.moves); ++number) {
    const piles::MoveText& move = text_.moves[number];
    if ((rule == "opponent" && state.last == number) || (rule == "own" && state.before_last == number) ||
        state.spent.contains(number) ||
        (move.player && (move.player->text == "second") != state.is_seconds_turn))
      continue;
    for (std::size_t pile = 0; pile < (move.each ? state.piles.size() : 1); ++pile) {
      const std::int64_t x = state.piles[pile];
      for (const Piles& k : choices(move, state.piles, x)) {
        if (move.when && value(*move.when, state.piles, x, k) == 0) continue;
        State next{state.piles, rule.empty() ? -1 : number, state.last, state.spent, !state.is_seconds_turn};
        if (move.once) next.spent.insert(number);
        if (move.each) next.piles[pile] = value(*move.each, state.piles, x, k);
        for (const auto& [name, formula] : move.set)
          next.piles[name.text[0] - 'a'] = value(formula, state.piles, 0, k);
        if (!text_.is_signed && *std::min_element(next.piles.begin(), next.piles.end()) < 0) continue;
        if (!text_.legal || value(*text_.legal, next.piles) != 0) entry->second.push_back(next);
      }
    }
  }
  return entry->second;
}

std::optional<bool> PlainPileSearch::player_to_move_has_won(const State& state) {
  if (text_.end && value(*text_.end, state.piles) != 0)
    return text_.last_mover_wins && value(*text_.last_mover_wins, state.piles) == 0;
  if (successors(state).empty()) return text_.last_mover_wins && text_.last_mover_wins->text == "false";
  return std::nullopt;
}

bool PlainPileSearch::forces(const State& state, bool is_to_move, int plies) {
  if (plies < 0) return false;
  if (const auto known = forces_.find({state, is_to_move, plies}); known != forces_.end())
    return known->second;
  if (const auto has_won = player_to_move_has_won(state)) return *has_won == is_to_move;
  const std::vector<State>& next = successors(state);
  const auto goes_on = [&](const State& after) { return forces(after, !is_to_move, plies - 1); };
  return forces_[{state, is_to_move, plies}] = is_to_move ? std::any_of(next.begin(), next.end(), goes_on)
                                                          : std::all_of(next.begin(), next.end(), goes_on);
}

bool PlainPileSearch::reaches(const State& state, int plies) {
  if (const auto known = reaches_.find({state, plies}); known != reaches_.end()) return known->second;
  if (const auto has_won = player_to_move_has_won(state)) return plies == 0 && !*has_won;
  const std::vector<State>& next = successors(state);
  return reaches_[{state, plies}] =
             plies > 0 && std::any_of(next.begin(), next.end(),
                                      [&](const State& after) { return reaches(after, plies - 1); });
}

int PlainPileSearch::moves_to_loss(const Piles& start, int k) {
  std::set<Piles> found;
  for (const State& next : successors({start})) {
    if (forces(next, false, 2 * k) && !forces(next, false, 2 * k - 2)) found.insert(next.piles);
  }
  return static_cast<int>(found.size());
}

std::string random_rule_file(std::mt19937& random, RandomGame kind, int pile_count, int scale) {
  const auto pick = [&](const std::vector<std::string>& choices) {
    return choices[random() % choices.size()];
  };
  const auto one_in = [&](unsigned odds) { return random() % odds == 0; };
  const int size = scale / 2 + static_cast<int>(random() % (scale / 2));
  const std::string last = pile_count == 1 ? "a" : pile_count == 2 ? "b" : "c";
  const std::string sum = std::string("a + b + c").substr(0, 4 * pile_count - 3);
  const std::vector<std::string> growing = {R"(each = "x + 1")",
                                            R"(each = "x + 2")",
                                            R"(each = "x + 5")",
                                            R"(each = "x * 2")",
                                            R"(each = "3 * x - 1")",
                                            R"(each = "x + other")",
                                            R"(each = "x + x // 2 + 1")",
                                            R"x(each = "max(x + 1, 7)")x",
                                            "each = \"x + k\"\nk = [1, \"min(x, 4)\"]",
                                            "each = \"x * k\"\nk = [2, 4]\nwhen = \"k != x\"",
                                            "set = {}",
                                            fmt::format(R"(set = {{ {0} = "{0} + a % 3 + 1" }})", last)};
  const std::vector<std::string> shrinking = {
      R"(each = "x - 1")",
      R"(each = "x - 3")",
      R"(each = "x - 4")",
      R"(each = "x // 2")",
      R"x(each = "ceil_div(x, 3)")x",
      R"(each = "x - other - 1")",
      R"(each = "0")",
      "each = \"x - k * k\"\nk = [1, 3]",
      "each = \"x - k\"\nk = [\"x % 3 + 1\", \"min(x // 2, 5)\"]",
      pile_count == 1 ? R"(set = { a = "a - 2" })" : R"(set = { a = "a - 1", b = "b - 2" })"};
  const std::vector<std::string> far_reaching = {
      "each = 'x - k'\nk = [1, 'x']",
      "each = 'x - k'\nk = [3, 'x - 2']",
      "each = 'x - 2 * k'\nk = [1, 'x // 2']",
      "each = 'x - 3 * k'\nk = [1, 1000]",
      "each = 'x - k'\nk = [1, 'x']\nwhen = 'k % 3 != 0'",
      "each = 'x - k'\nk = [1, 'x // 2']",
      "each = 'x - k'\nk = [2, 9]",
      "each = 'x - 1'",
      "each = 'x - i * j'\nchoose = { i = [1, 3], j = ['i', 'min(x, 4)'] }",
      pile_count == 1 ? "set = { a = 'a - k' }\nk = [2, 'a']"
                      : "set = { a = 'a - k', b = 'b - k' }\nk = [1, 'min(a, b)']",
      pile_count == 1 ? "each = 'x // 2'\nwhen = 'x > 0'"
                      : "set = { a = 'a - k', b = 'b - 2 * k' }\nk = [1, 'a']",
      pile_count == 1
          ? "each = 'x - 5'"
          : "set = { a = 'a - i', b = 'b - j' }\nchoose = { i = [1, 'a'], j = ['max(i - 1, 0)', 'i + 1'] }"};

  std::string file =
      fmt::format("piles = [{}]\n", std::string(R"("a", "b", "c")").substr(0, 5 * pile_count - 2));
  file += fmt::format("start = [{}\"S\"]\nrange = {{ S = [0, {}], K = [0, 3] }}\n",
                      pile_count == 1   ? ""
                      : pile_count == 2 ? pick({"\"K\", ", "2, ", "\"S // 2\", "})
                                        : "1, \"K\", ",
                      size);
  const std::string high = pick(
      {fmt::format("{} >= {}", sum, size),
       fmt::format("max({}, 0) > {}", std::string("a, b, c").substr(0, 3 * pile_count - 2), size),
       fmt::format("{0} >= {1} or {0} == 7", sum, size), fmt::format("a * a + {} >= {}", sum, 2 * size)});
  if (kind == RandomGame::growing) file += fmt::format("end = \"{}\"\n", high);
  if ((kind == RandomGame::shrinking && !one_in(4)) || (kind == RandomGame::far_reaching && one_in(2)))
    file += fmt::format("end = \"{}\"\n", pick({sum + " <= 3", sum + " == 0", last + " < 2", "a == 5"}));
  if (kind == RandomGame::wild) {
    file += fmt::format("end = \"{}\"\n", pick({high, sum + " == 9", "is_prime(" + sum + ")"}));
    if (one_in(3)) file += "signed = true\n";
    if (one_in(2)) file += fmt::format("no_repeat = \"{}\"\n", pick({"own", "opponent"}));
  }
  if (one_in(2))
    file +=
        fmt::format("last_mover_wins = {}\n",
                    pick({"false", "\"" + last + " % 2 == 0\"", fmt::format("\"{} <= {}\"", sum, size + 4)}));
  if (one_in(4))
    file +=
        fmt::format("legal = \"{}\"\n", pick({fmt::format("{} <= {}", sum, size + 2), last + " % 5 != 4"}));
  for (unsigned moves = 1 + random() % 3; moves > 0; --moves) {
    const std::string move =
        pick(kind == RandomGame::far_reaching                                         ? far_reaching
             : kind == RandomGame::growing || (kind == RandomGame::wild && one_in(2)) ? growing
                                                                                      : shrinking);
    file += "[[move]]\n" + move + "\n";
    if (move.starts_with("each") && move.find("when") == std::string::npos && one_in(4))
      file += fmt::format("when = \"{}\"\n", pick({"x % 2 == 0", "x > 3", "x <= other", "not 4 < x < 8"}));
    if (kind == RandomGame::far_reaching && one_in(5))
      file += pick({"player = 'first'\n", "player = 'second'\n"});
    if (kind == RandomGame::wild && one_in(4)) file += "once = true\n";
  }
  return file;
}

}  // namespace bullpen::testing
