// Chosen numbers, moves of one player, scores, periods, splits, nim values and questions about moves, each
// against a plain recursion over moves that are written out here.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <map>
#include <random>
#include <set>

#include "commands/run.hpp"
#include "io/strings.hpp"
#include "output/json.hpp"

namespace bullpen::testing {
namespace {

using output::Value;
using Pair = std::pair<int, int>;

output::Record run(const std::string& command, const std::string& rules, commands::Arguments arguments = {}) {
  arguments.in_memory["game"] = rules;
  arguments.entries.push_back({"FILE", "game"});
  return commands::run_command(command, arguments).fields;
}

int pick(std::mt19937& random, int least, int most) {
  return least + static_cast<int>(random() % (most - least + 1));
}

int least_missing(const std::set<int>& values) {
  int value = 0;
  while (values.contains(value)) ++value;
  return value;
}

TEST(PlainRecursion, ChosenNumbersGiveTheWinnersAndNimValuesOfAPlainRecursion) {
  for (int seed = 0; seed < 25; ++seed) {
    std::mt19937 random(seed);
    const int most = pick(random, 1, 4);
    const int slack = pick(random, 0, 3);
    const int banned = pick(random, 0, 3);
    std::map<Pair, int> values;
    const std::function<int(int, int)> value = [&](int a, int b) {
      if (values.contains({a, b})) return values[{a, b}];
      std::set<int> options;
      for (int j = 1; j <= most; ++j) {
        for (int i = 0; i <= j + slack; ++i) {
          if (i <= a && j <= b && (i ^ j) != banned) options.insert(value(a - i, b - j));
        }
      }
      for (int k = 1; k * k <= a; ++k) options.insert(value(a - k * k, b));
      return values[{a, b}] = least_missing(options);
    };
    const std::string rules = fmt::format(R"x(
      piles = ["a", "b"]
      start = ["K", "S"]
      range = {{ K = [0, 9], S = [0, 9] }}
      move = [{{ set = {{ a = "a - i", b = "b - j" }}, choose = {{ j = [1, {}], i = [0, "j + {}"] }}, when = "xor(i, j) != {}" }},
              {{ set = {{ a = "a - pow(k, 2)" }}, k = [1, "isqrt(a)"] }}]
      question = [{{ value = "grundy()", take = "sequence" }}])x",
                                          most, slack, banned);
    const output::Record solved = run("pile solve", rules, {{"grundy", ""}});
    output::List expected;
    for (const Value& row : solved.at("positions").list()) {
      const output::List& start = row.at("start").list();
      expected.emplace_back(
          value(static_cast<int>(start[0].integer()), static_cast<int>(start[1].integer())));
      ASSERT_EQ(row.at("grundy"), expected.back()) << rules;
      ASSERT_EQ(row.at("winner"), expected.back() == Value(0) ? "second" : "first") << rules;
    }
    ASSERT_EQ(expected.size(), 100);
    EXPECT_EQ(run("pile ask", rules).at("answers").list()[0].at("values"), Value(expected));
  }
}

TEST(PlainRecursion, MovesOfOnePlayerGiveTheClassesOfAPlainRecursion) {
  for (int seed = 0; seed < 40; ++seed) {
    std::mt19937 random(seed);
    const bool is_misere = seed % 3 == 0;
    std::string rules = fmt::format(
        "piles = ['a']\nstart = ['S']\nrange = {{ S = [0, 15] }}\nlast_mover_wins = {}\n", !is_misere);
    std::vector<Pair> moves;  // the amount, and the player or 2 for both
    for (int i = 0; i < 4; ++i) {
      const auto [amount, who] = moves.emplace_back(pick(random, 1, 5), i < 2 ? i : pick(random, 0, 2));
      rules += fmt::format("[[move]]\neach = 'x - {}'\n{}\n", amount,
                           who == 2   ? ""
                           : who == 0 ? "player = 'first'"
                                      : "player = 'second'");
    }
    const std::function<bool(int, int)> wins = [&](int heap, int mover) {
      bool can_move = false;
      for (const auto& [amount, who] : moves) {
        if (amount > heap || who == 1 - mover) continue;
        if (!wins(heap - amount, 1 - mover)) return true;
        can_move = true;
      }
      return is_misere && !can_move;
    };
    const output::List rows = run("pile solve", rules).at("positions").list();
    for (int heap = 0; heap <= 15; ++heap)
      ASSERT_EQ(rows.at(heap).at("class"),
                wins(heap, 0) ? (wins(heap, 1) ? "N" : "L") : (wins(heap, 1) ? "R" : "P"))
          << rules << heap;
  }
}

TEST(PlainRecursion, ScoresAreThoseOfAPlainRecursion) {
  for (int seed = 0; seed < 30; ++seed) {
    std::mt19937 random(seed);
    const int most = pick(random, 1, 4);
    const int toll = pick(random, 0, 3);
    const int last = pick(random, 0, 2);
    const bool is_partizan = seed % 2 == 0;
    std::map<std::tuple<int, int, bool>, int> known;
    const std::function<int(int, int, bool)> lead = [&](int a, int b, bool is_first) {
      if (known.contains({a, b, is_first})) return known[{a, b, is_first}];
      std::set<int> leads;
      for (int k = 1; k <= most && a + b > last; ++k) {
        if (k <= a) leads.insert(k * a % 5 - toll - lead(a - k, b, !is_first));
        if (k <= b) leads.insert(k * b % 5 - toll - lead(a, b - k, !is_first));
      }
      if (a + b > last && a > 0 && b > 1 && (is_first || !is_partizan))
        leads.insert(-lead(a - 1, b - 2, !is_first));
      return known[{a, b, is_first}] = leads.empty() ? 0 : *leads.rbegin();
    };
    const std::string rules = fmt::format(R"x(
      piles = ["a", "b"]
      start = ["K", "S"]
      range = {{ K = [1, 8], S = [2, 9] }}
      end = "a + b <= {}"
      move = [{{ each = "x - k", k = [1, {}], score = "k * x % 5 - {}" }}, {{ set = {{ a = "a - 1", b = "b - 2" }} {} }}]
      question = [{{ value = "score()", take = "sequence" }}])x",
                                          last, most, toll, is_partizan ? ", player = 'first'" : "");
    const output::Record solved = run("pile solve", rules);
    output::List expected;
    for (const Value& row : solved.at("positions").list()) {
      const output::List& start = row.at("start").list();
      const int best = lead(static_cast<int>(start[0].integer()), static_cast<int>(start[1].integer()), true);
      ASSERT_EQ(row.at("score"), expected.emplace_back(best)) << rules;
      ASSERT_EQ(row.at("winner"), best > 0 ? "first" : best < 0 ? "second" : "draw") << rules;
    }
    ASSERT_EQ(expected.size(), 64);
    EXPECT_EQ(run("pile ask", rules).at("answers").list()[0].at("values"), Value(expected));
  }
}

// The least period of the second half, and where it starts.
std::pair<Value, Value> plain_period(const std::vector<int>& values) {
  const auto half = values.begin() + std::ssize(values) / 2;
  std::ptrdiff_t length = 1;
  while (!std::equal(half + length, values.end(), half)) ++length;
  auto start = half;
  while (start != values.begin() && start[-1] == start[length - 1]) --start;
  return {start - values.begin(), length};
}

TEST(PlainRecursion, PeriodsOfOutcomesClassesAndScoresAreThoseOfAPlainRecursion) {
  constexpr int kHeaps = 3000;
  for (int seed = 0; seed < 150; ++seed) {
    std::mt19937 random(seed);
    const auto any_set = [&] {
      return std::set{pick(random, 1, 15), pick(random, 1, 15), pick(random, 1, 15)};
    };
    const std::set<int> left = any_set();
    const std::set<int> right = any_set();
    std::vector<int> wins, classes, leads, signs;
    for (int heap = 0; heap < kHeaps; ++heap) {
      const auto some = [&](const std::set<int>& amounts, auto holds) {
        return std::ranges::any_of(amounts,
                                   [&](int amount) { return amount <= heap && holds(heap - amount); });
      };
      wins.push_back(some(left, [&](int rest) { return wins[rest] == 0; }));
      classes.push_back(some(left, [&](int rest) { return classes[rest] < 2; }) +
                        2 * some(right, [&](int rest) { return classes[rest] % 2 == 0; }));
      std::set<int> options;
      for (const int amount : left) {
        if (amount <= heap) options.insert(amount - leads[heap - amount]);
      }
      leads.push_back(options.empty() ? 0 : *options.rbegin());
      signs.push_back(std::clamp(leads.back(), -1, 1));
    }
    const auto found = [&](const std::string& options, const std::string& prefix) {
      const output::Record fields = commands::run_line("pile grundy " + options).fields;
      return std::pair{fields.at(prefix + "preperiod"), fields.at(prefix + "period")};
    };
    const std::string set = fmt::format("{}", fmt::join(left, ","));
    SCOPED_TRACE(fmt::format("{} against {}", left, right));
    ASSERT_EQ(found("--subtract " + set, "outcome_"), plain_period(wins));
    ASSERT_EQ(found(fmt::format("--left {} --right {}", set, fmt::join(right, ",")), ""),
              plain_period(classes));
    ASSERT_EQ(found("--scoring --subtract " + set, ""), plain_period(leads));
    ASSERT_EQ(found("--scoring --subtract " + set, "outcome_"), plain_period(signs));
  }
}

// Take a fixed amount; or cut off two parts, of k and of a fixed size.
struct RandomSplits {
  int taken, least, fixed;

  std::string rules() const {
    return fmt::format(
        "piles = ['a']\nmove = [{{ each = 'x - {}' }}, {{ split = ['k', '{}', 'x - k - {}'], k = [{}, 'x - "
        "1'], when = 'x > {}' }}]",
        taken, fixed, fixed, least, fixed);
  }
  std::vector<std::multiset<int>> after(const std::multiset<int>& heaps) const {
    std::vector<std::multiset<int>> all;
    for (const int heap : std::set(heaps.begin(), heaps.end())) {
      const auto add = [&](std::initializer_list<int> parts) {
        std::multiset<int>& next = all.emplace_back(heaps);
        next.erase(next.find(heap));
        next.insert(parts);
        next.erase(0);
      };
      if (heap >= taken) add({heap - taken});
      for (int k = least; k < heap && k + fixed <= heap && heap > fixed; ++k)
        add({k, fixed, heap - k - fixed});
    }
    return all;
  }
  // It knows nothing of exclusive or.
  int value(const std::multiset<int>& heaps, bool is_misere) {
    if (known.contains({heaps, is_misere})) return known[{heaps, is_misere}];
    std::set<int> options;
    for (const std::multiset<int>& next : after(heaps)) options.insert(value(next, is_misere));
    return known[{heaps, is_misere}] = options.empty() && is_misere ? 1 : least_missing(options);
  }
  std::map<std::pair<std::multiset<int>, bool>, int> known;
};

TEST(PlainRecursion, SumsOfSplittingHeapsMatchAPlainRecursionInNormalAndMiserePlay) {
  for (int seed = 0; seed < 40; ++seed) {
    std::mt19937 random(seed);
    RandomSplits game{pick(random, 1, 3), pick(random, 1, 3), pick(random, 0, 2)};
    const std::multiset<int> heaps = {pick(random, 1, 9), pick(random, 1, 7)};
    for (const bool is_misere : {false, true}) {
      commands::Arguments arguments = {{"sum", fmt::format("{}", fmt::join(heaps, ","))}};
      if (is_misere) arguments.entries.push_back({"misere", ""});
      const output::Record solved = run("pile grundy", game.rules(), arguments);
      ASSERT_EQ(solved.at("nim_sum"), game.value(heaps, is_misere)) << game.rules() << is_misere;
      std::set<std::multiset<int>> expected;
      std::set<std::multiset<int>> found;
      for (const std::multiset<int>& next : game.after(heaps)) {
        if (game.value(next, is_misere) == 0) expected.insert(next);
      }
      for (const Value& move : solved.at("winning_moves").list()) {
        std::multiset<int> next;
        for (const Value& heap : move.list()) next.insert(static_cast<int>(heap.integer()));
        next.erase(0);
        found.insert(next);
      }
      ASSERT_EQ(found, expected) << game.rules() << is_misere;
    }
  }
}

Value first_answer(const std::string& options) {
  return commands::run_line("pile ask " + options).fields.at("answers").list().at(0);
}

TEST(PlainRecursion, QuestionsAboutMovesNest) {
  EXPECT_EQ(first_answer("--moves +2,+4,*2 --end >=100 --last-mover-wins false --range S=1..99 "
                         "--ask 'min some_move(move != 3 and every_move(just_lost()))'")
                .at("values"),
            Value(std::vector{94}));
  EXPECT_EQ(first_answer("--moves +7,*2 --end >=100 --range S=1..99 "
                         "--ask 'smallest 2 second_wins() and some_move(some_move(every_move(just_won())))'")
                .at("values"),
            Value(std::vector{43, 44}));
  for (int seed = 0; seed < 20; ++seed) {
    std::mt19937 random(seed);
    const std::string game = fmt::format("--moves +{},*{} --end >={} --start {},S --range S=1..40 {} --ask ",
                                         pick(random, 1, 4), pick(random, 2, 3), pick(random, 30, 70),
                                         pick(random, 1, 9), seed % 2 == 0 ? "--no-repeat own" : "");
    for (const auto& [plain, nested] :
         {std::pair{"second_wins(1)", "every_move(some_move(just_won()))"},
          {"first_wins(2)",
           "not some_move(just_won()) and some_move(every_move(first_wins(1) and not just_won()))"},
          {"first_can_win(2)", "some_move(some_move(some_move(just_won())))"},
          {"first_wins()", "some_move(second_wins())"}})
      ASSERT_EQ(first_answer(fmt::format("{}'all {}'", game, plain)).at("values"),
                first_answer(fmt::format("{}'all {}'", game, nested)).at("values"))
          << game << plain;
  }
}

TEST(PlainRecursion, DeeplyNestedQuestionsMeetEachPositionOnce) {
  std::string nested = "a == 100";
  for (int depth = 0; depth < 30; ++depth) nested = "some_move(" + nested + ")";
  EXPECT_EQ(first_answer("--moves +1,+2,+3 --end >=100 --range S=0..99 --ask 'min max " + nested + "'")
                .at("values"),
            Value(std::vector{10, 70}));
}

// Whatever is called settled must be the answer for a range that is far longer still.
TEST(PlainRecursion, ASettledAnswerHoldsForAMuchLongerRange) {
  const std::vector<std::string> moves = {"-1", "-2",      "-5",        "//2",           "//3",
                                          "/2", "/3",      "x-x//3",    "ceil_div(x,2)", "x%7",
                                          "+1", "x-x%4-1", "min(x-1,9)"};
  const std::vector<std::string> questions = {
      "max first_wins(2)",
      "count second_wins(1)",
      "all second_can_win(1)",
      "smallest 3 second_wins(2)",
      "max moves_to_loss(1) == 1",
      "max some_move(every_move(a % 5 == 0 or a < 9)) and not first_wins(1)",
      "count first_wins(1) and S % 4 == 1"};
  int settled = 0;
  for (int seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    const auto any = [&](const std::vector<std::string>& list) { return list[random() % list.size()]; };
    const std::string game =
        fmt::format("--moves '{},{}' --end '{}' --start {} --ask '{}' --range S=1..", any(moves), any(moves),
                    seed % 7 == 0 ? "a % 10 == 3" : fmt::format("<={}", pick(random, 3, 20)),
                    seed % 3 == 0 ? "2,S" : "S", any(questions));
    const Value open = first_answer(game + "25 --open S");
    if (!open.at("settled").flag()) continue;
    ++settled;
    ASSERT_EQ(open.at("values"), first_answer(game + "9000").at("values")) << game;
  }
  EXPECT_GT(settled, 100);
  EXPECT_LT(settled, 200);
}

}  // namespace
}  // namespace bullpen::testing
