// The bundled games against their theorems.
#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <set>

#include "piles/pile_game.hpp"
#include "piles/questions/answers.hpp"
#include "piles/rules/bundled_games.hpp"
#include "piles/rules/rule_file.hpp"
#include "piles/rules/shorthand.hpp"
#include "piles/solve.hpp"
#include "piles/wording/variants.hpp"

namespace bullpen::piles {
namespace {

void expect_losing_exactly(const std::string& name, const std::string& start, const std::string& ranges,
                           const std::function<bool(PositionView)>& is_losing) {
  RuleText text = load_rule_text(name);
  text.starts.override_with({shorthand::start({start}), shorthand::ranges({ranges})});
  const PileGame game(compile_rules(text));
  const Starts starts(text.starts, game.rules());
  const RunControl control;
  const auto solution = solve(game, {&starts, 1}, {}, control);
  const std::vector<Start> all = starts.sorted(control, 1);
  ASSERT_GT(all.size(), 40);
  for (const Start& one : all) {
    ASSERT_EQ(solution->outcome(one.position()).winner,
              is_losing(one.position()) ? Winner::second : Winner::first)
        << name << " " << game.position_text(one.position());
  }
}

const double kGoldenRatio = (1 + std::sqrt(5.0)) / 2;

TEST(Games, Nim) {
  expect_losing_exactly("nim", "P,Q,R", "P=0..12,Q=0..12,R=0..17",
                        [](PositionView p) { return (p[0] ^ p[1] ^ p[2]) == 0; });
}

TEST(Games, MisereNim) {
  expect_losing_exactly("misere-nim", "P,Q,R", "P=0..8,Q=0..8,R=0..8", [](PositionView p) {
    return (p[0] ^ p[1] ^ p[2]) == (std::max({p[0], p[1], p[2]}) <= 1 ? 1 : 0);
  });
}

TEST(Games, Wythoff) {
  expect_losing_exactly("wythoff", "K,S", "K=0..80,S=0..80", [](PositionView p) {
    return std::min(p[0], p[1]) == static_cast<std::int64_t>(std::abs(p[0] - p[1]) * kGoldenRatio);
  });
}

// Fraenkel: the smaller heap is the least number not used yet, and the n-th pair differs by 2n.
TEST(Games, GeneralisedWythoff) {
  std::set<std::pair<std::int64_t, std::int64_t>> losing;
  std::set<std::int64_t> used;
  for (std::int64_t smaller = 0; smaller <= 40; ++smaller) {
    if (!used.contains(smaller))
      used.insert(losing.emplace(smaller, smaller + 2 * std::ssize(losing)).first->second);
  }
  expect_losing_exactly("generalised-wythoff", "K,S", "K=0..40,S=0..40",
                        [&](PositionView p) { return losing.contains(std::minmax(p[0], p[1])); });
}

TEST(Games, FibonacciNim) {
  const std::set<std::int64_t> fibonacci = {2, 3, 5, 8, 13, 21, 34, 55, 89, 144};
  expect_losing_exactly("fibonacci-nim", "S,S-1", "S=2..150",
                        [&](PositionView p) { return fibonacci.contains(p[0]); });
}

TEST(Games, Euclid) {
  expect_losing_exactly("euclid", "K,S", "K=1..70,S=1..70", [](PositionView p) {
    return p[0] != p[1] && std::max(p[0], p[1]) < std::min(p[0], p[1]) * kGoldenRatio;
  });
}

TEST(Games, OnePile) {
  expect_losing_exactly("bachet", "S", "S=1..3000", [](PositionView p) { return p[0] % 4 == 0; });
  expect_losing_exactly("matches", "S", "S=2..100", [](PositionView p) { return p[0] % 3 == 1; });
  expect_losing_exactly("take-half", "S", "S=1..2100", [](PositionView p) {
    return std::has_single_bit(static_cast<std::uint64_t>(p[0] + 1));
  });
  const std::set<std::int64_t> cold = {2, 5, 7, 10, 12, 15, 17, 20, 22, 34, 39, 44};
  expect_losing_exactly("subtract-a-square", "S", "S=1..45",
                        [&](PositionView p) { return cold.contains(p[0]); });
}

TEST(Games, EveryOneAnswersItsOwnQuestions) {
  EXPECT_GE(bundled_games().size(), 12);
  for (const BundledGame& bundled : bundled_games()) {
    if (bundled.name == "laskers-nim") continue;  // its heaps split, so it is for `pile grundy` alone
    const RuleText text = load_rule_text(std::string(bundled.name));
    const PileGame game(compile_rules(text));
    const std::vector<Question> questions = compile_questions(text, game.rules());
    const Answers answers = answer_questions(game, questions, {}, RunControl());
    EXPECT_TRUE(!questions.empty() &&
                std::equal(questions.begin(), questions.end(), answers.answers.begin(), is_full_answer))
        << bundled.name;
  }
}

}  // namespace
}  // namespace bullpen::piles
