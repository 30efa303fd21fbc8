// What every feedback rule must pass. kernels_test.cpp holds each rule's kernel against its scalar code.
#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <random>
#include <set>

#include "engine/feedback/rule.hpp"
#include "engine/game.hpp"
#include "runtime/errors.hpp"

namespace bullpen::engine {
namespace {

class EveryRule : public ::testing::TestWithParam<std::string> {
 protected:
  static Game game(const char* name) {
    Rules rules = Rules::numeric(name);
    rules.feedback_kind = feedback_kind(GetParam());
    return Game(rules);
  }
  static const FeedbackRule& rule() { return Feedback(feedback_kind(GetParam()), 1).rule(); }
};

TEST_P(EveryRule, OnlyTheSecretWinsAndRepliesAreInRange) {
  for (const char* name : {"mastermind:1x2", "mastermind:2x4", "mastermind:4x3", "bulls:4x5"}) {
    const Game played = game(name);
    for (const CodeId secret : played.secrets()) {
      for (const CodeId guess : played.secrets()) {
        ASSERT_EQ(played.score(secret, guess) == kWin, secret == guess) << name;
        ASSERT_LT(played.score(secret, guess), played.rules().feedback().reply_count()) << name;
      }
    }
  }
  EXPECT_LE(rule().reply_count(rule().traits.max_length), 243 * 256) << "a reply must fit two planes";
}

TEST_P(EveryRule, EveryReplyReadsBackFromItsText) {
  for (int length = 1; length <= 6; ++length) {
    const Feedback feedback(feedback_kind(GetParam()), length);
    for (int reply = 0; reply < feedback.reply_count(); ++reply) {
      const std::string text = feedback.text(reply);
      ASSERT_EQ(text.find_first_of(" =\"<&"), std::string::npos) << text;
      ASSERT_EQ(feedback.parse(text), reply);
      ASSERT_EQ(feedback.parse_typed(" " + text + " "), reply);
      ASSERT_FALSE(rule().fields(reply, feedback).fields().empty());
    }
    EXPECT_EQ(feedback.parse_typed("WIN"), kWin);
    for (const char* text : {"", "?", "99", "x,y"})
      EXPECT_EQ(feedback.parse_typed(text), std::nullopt) << text;
  }
}

TEST_P(EveryRule, CountsEveryReplyThatOccurs) {
  for (const auto& [name, least_common] : {std::pair{"bulls:3x3", 3}, {"bulls:3x4", 2}, {"bulls:4x7", 1}}) {
    const Game played = game(name);
    std::set<Reply> seen;
    for (const CodeId secret : played.secrets()) seen.insert(played.score(secret, 0));
    EXPECT_LE(std::ssize(seen), rule().possible_replies(played.rules().length, least_common)) << name;
  }
}

// Whether two guesses split alike: equal replies to the one mean equal replies to the other, and back.
bool split_alike(const std::vector<std::pair<Reply, Reply>>& replies) {
  std::map<Reply, Reply> there;
  std::map<Reply, Reply> back;
  return std::all_of(replies.begin(), replies.end(), [&](auto pair) {
    return there.emplace(pair).first->second == pair.second &&
           back.emplace(pair.second, pair.first).first->second == pair.first;
  });
}

TEST_P(EveryRule, IsUnchangedByRelabellingIfItSaysSo) {
  if (!rule().traits.unchanged_by_relabelling) GTEST_SKIP();
  const Game played = game("mastermind:4x4");
  std::mt19937 random(1);
  std::array<int, 4> positions = {0, 1, 2, 3};
  std::array<int, 4> symbols = positions;
  const auto relabelled = [&](CodeId id) {
    Code code{};
    for (int i = 0; i < 4; ++i) code[i] = symbols[played.codes()[id][positions[i]]];
    return code;
  };
  for (const CodeId guess : played.secrets()) {
    std::shuffle(positions.begin(), positions.end(), random);
    std::shuffle(symbols.begin(), symbols.end(), random);
    std::vector<std::pair<Reply, Reply>> replies;
    for (const CodeId secret : played.secrets())
      replies.emplace_back(played.score(secret, guess),
                           played.rules().feedback().score(relabelled(secret), relabelled(guess)));
    ASSERT_TRUE(split_alike(replies)) << played.text(guess);
  }
}

TEST_P(EveryRule, RepliesMeanWhatItsTraitsSay) {
  const Game played = game("mastermind:4x3");
  for (const Code& secret : played.codes()) {
    for (const Code& guess : played.codes()) {
      const Reply reply = played.rules().feedback().score(secret, guess);
      if (rule().traits.has_anagram_groups) {
        const auto [bulls, cows] = played.rules().feedback().bulls_and_cows(reply);
        int common = 0;
        for (int symbol = 0; symbol < 3; ++symbol) {
          common += std::min(std::count(secret.begin(), secret.begin() + 4, symbol),
                             std::count(guess.begin(), guess.begin() + 4, symbol));
        }
        ASSERT_EQ(bulls, std::inner_product(secret.begin(), secret.begin() + 4, guess.begin(), 0, std::plus(),
                                            std::equal_to()));
        ASSERT_EQ(bulls + cows, common);
      }
      if (rule().traits.marks_positions) {
        HardMode demands(4);
        demands.add(guess, reply);
        ASSERT_TRUE(demands.admits(secret));
      }
    }
  }
  Rules hard = played.rules();
  hard.pool = Pool::hard;
  if (!rule().traits.marks_positions) {
    EXPECT_THROW(hard.validate(), InputError);
  }
}

INSTANTIATE_TEST_SUITE_P(Feedback, EveryRule, ::testing::ValuesIn(feedback_names()), [](auto rule) {
  std::erase(rule.param, '-');
  return rule.param;
});

}  // namespace
}  // namespace bullpen::engine
