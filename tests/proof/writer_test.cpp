#include <gmock/gmock.h>

#include <random>

#include "engine/game.hpp"
#include "engine/sources/reply_table.hpp"
#include "io/strings.hpp"
#include "strategies/optimal/proof/proof.hpp"
#include "tests/support/exhaustive_search.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/program.hpp"
#include "tests/support/proofs.hpp"

namespace bullpen::testing {
namespace {

using ::testing::HasSubstr;

// The proof must be accepted, and state just what the search reported.
void expect_proof_of_the_answer(const std::string& options) {
  SCOPED_TRACE(options);
  const ScratchFolder folder;
  const output::Value found = bullpen_json("optimal " + options + " --proof " + folder.path("proof"));
  const Verdict verdict = check_text(file_contents(folder.path("proof")), 1 << 28, 2);
  ASSERT_TRUE(verdict.proof) << verdict.message;
  EXPECT_EQ(verdict.proof->bound,
            found.at("total").is_null() ? checker::kInfinite : found.at("total").integer());
  EXPECT_EQ(std::ssize(verdict.proof->game.secrets), found.at("secrets").integer());
}

TEST(ProofWriter, SettlesMastermindTogetherWithVerify) {
  const ScratchFolder folder;
  const std::string proof = folder.path("proof.gz");
  bullpen_json("optimal --game mastermind --threads 3 --proof " + proof + " --save-tree " +
               folder.path("tree"));
  EXPECT_EQ(bullpen_json("verify " + folder.path("tree")).at("total"), 5625);
  const auto run = run_checker(proof + " --total 5625");
  EXPECT_EQ(run.exit_code, 0) << run.err;
  EXPECT_THAT(run.out, HasSubstr("mastermind:4x6, symbols 123456, repeats allowed\n"));
  EXPECT_THAT(run.out, HasSubstr("no strategy totals less than 5625\n"));
  EXPECT_EQ(run_checker(proof + " --total 5626").exit_code, 1);

  const std::string packed = file_contents(proof);
  ASSERT_TRUE(packed.starts_with("\x1F\x8B"));
  for (const std::size_t cut : {std::size_t{1}, std::size_t{9}, packed.size() / 2})
    EXPECT_EQ(run_checker(folder.write("cut.gz", packed.substr(0, packed.size() - cut))).exit_code, 2) << cut;
}

TEST(ProofWriter, StatesEveryConditionOfWhatIsProved) {
  const ScratchFolder folder;
  const auto statement = [&](const std::string& options, const std::string& demand = "") {
    const auto run = run_checker(folder.write("proof", proof_of(options)) + demand);
    EXPECT_EQ(run.exit_code, 0) << run.err;
    return run.out;
  };
  EXPECT_THAT(statement("--game mastermind --max-guesses 4", " --infeasible"),
              HasSubstr("no strategy finds every secret within 4 guesses\n"));
  EXPECT_THAT(statement("--game mastermind --max-guesses 5"),
              HasSubstr("no strategy that finds every secret within 5 guesses totals less than 5626\n"));
  EXPECT_THAT(statement("--game bulls:3x6 --no-leading-zero"), HasSubstr("no leading 0\n"));
  EXPECT_THAT(statement("--game bulls:3x6 --guesses consistent", " --total 437"),
              HasSubstr("still possible\n"));
  const std::string later = statement("--history 0123=2,1 --first 0145");
  EXPECT_THAT(later, HasSubstr("clue      0123=2,1\nsecrets   72\n"));
  EXPECT_THAT(later, HasSubstr("after the clues, no strategy that starts with 0145 totals less than"));

  const std::string words = "--words " + folder.write("words", "ёлка\nелка\nполе\nволк\n");
  EXPECT_THAT(statement(words),
              HasSubstr("the 4 words that the proof lists (fingerprint " +
                        bullpen_json("optimal " + words).at("rules").at("word_hash").text()));
}

TEST(ProofWriter, ProvesSeededRandomTablesAndKnownEndings) {
  const ScratchFolder folder;
  for (int seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    const engine::Game game(seed % 4 == 0 ? random_game_of_kind(random, 4, 60)
                                          : random_small_table(random, 28));
    if (game.rules().pool == engine::Pool::hard) continue;
    SCOPED_TRACE("seed " + std::to_string(seed) + ": " + describe(game.rules()));
    strategies::SearchOptions options{.pruning = strategies::Pruning().by_counting_alone()};
    if (seed % 3 == 0) options.max_guesses = 2 + seed % 4;
    options.afterwards = [&, plain = options](auto& space, const auto& found) {
      strategies::write_proof(folder.path("proof"), space, plain, found);
    };
    const RunControl control;
    const strategies::SearchResult found =
        strategies::search(engine::ResponseTable(game, control), options, control);
    const Verdict verdict = check_text(file_contents(folder.path("proof")));
    ASSERT_TRUE(verdict.proof) << verdict.message;
    EXPECT_EQ(verdict.proof->bound, found.lower_bound.value_or(checker::kInfinite));
    EXPECT_EQ(verdict.proof->game.secrets.size(), game.secrets().size());
    EXPECT_EQ(verdict.proof->game.fingerprint, game.rules().table ? game.rules().table->hash() : 0);
  }
}

TEST(ProofWriter, ProvesSeededRandomGames) {
  std::mt19937 random(3);
  const auto any_of = [&](const std::vector<std::string>& choices) {
    return choices[random() % choices.size()];
  };
  const ScratchFolder folder;
  for (int round = 0; round < 150; ++round) {
    engine::Rules rules = engine::Rules::numeric(any_of(
        {"bulls:1x5", "bulls:2x8", "bulls:3x5", "bulls:3x7", "bulls:4x5", "bulls:4x6", "mastermind:1x1",
         "mastermind:2x7", "mastermind:3x5", "mastermind:4x4", "mastermind:5x3", "mastermind:8x2"}));
    std::string options = "--game " + rules.name();
    if (rules.family == engine::Family::bulls && random() % 3 == 0) {
      rules.no_leading_zero = true;
      options += " --no-leading-zero";
    }
    const engine::Game whole(rules);
    std::vector<std::string> codes;
    const bool listed = random() % 4 == 0;
    for (const engine::CodeId code : whole.secrets()) {
      if (!listed || codes.empty() || random() % 4 == 0) codes.push_back(whole.text(code));
    }
    if (listed) options = "--words " + folder.write("words", io::join(codes, "\n"));
    const std::string pool = any_of({"legal", "legal", "consistent", listed ? "legal" : "any"});
    const bool tiny = codes.size() < 40 && rules.length < 3;  // replies of one count make deep trees
    const std::string feedback = any_of(
        {"bulls-cows", "bulls-cows", "wordle", tiny ? "jotto" : "wordle", tiny ? "bulls" : "bulls-cows"});
    options += " --guesses " + pool + " --feedback " + feedback + " --threads " + any_of({"1", "3"});
    const std::string secret = any_of(codes);
    if (const std::string guess = any_of(codes); guess != secret && random() % 3 == 0) {
      rules.feedback_kind = engine::feedback_kind(feedback);
      const engine::Feedback rule = rules.feedback();
      options += " --history " + guess + "=" +
                 rule.text(rule.score(rules.parse(secret, ""), rules.parse(guess, "")));
    }
    if (random() % 3 == 0) options += " --first " + (pool == "consistent" ? secret : any_of(codes));
    if (random() % 2 == 0)
      options += " --max-guesses " + any_of({"1", "2", "3", "3", "4", "4", "4", "5", "5", "6"});
    expect_proof_of_the_answer(options);
  }
}

TEST(ProofWriter, ProvesAwkwardGames) {
  expect_proof_of_the_answer("--game mastermind:3x4 --alphabet 2103 --no-leading-zero");
  expect_proof_of_the_answer("--game bulls:3x5 --alphabet абв-я");
  expect_proof_of_the_answer("--game mastermind:1x30");
  expect_proof_of_the_answer("--game mastermind:3x6 --history 112=0,0 --first 121");  // it tells nothing
  expect_proof_of_the_answer("--game mastermind:5x8 --history '11234=2,2 15567=1,1 88123=0,2'");
}

TEST(ProofWriter, WorksAfterACheckpointAndWithLittleMemory) {
  const ScratchFolder folder;
  const std::string resumed = "--game bulls:4x7 --checkpoint " + folder.path("checkpoint");
  bullpen_json("optimal " + resumed);
  expect_proof_of_the_answer(resumed);
  expect_proof_of_the_answer("--game bulls:3x8 --memory 1M");
}

TEST(ProofWriter, RefusesWhatProofsDoNotCover) {
  const ScratchFolder folder;
  const std::string line = "optimal --proof " + folder.write("proof", "old");
  EXPECT_TRUE(is_refused(line + " --objective worst", "--objective total"));
  EXPECT_TRUE(is_refused(line + " --objective fewest-worst", "--objective total"));
  EXPECT_TRUE(is_refused(line + " --width 3", "leave out --width"));
  EXPECT_TRUE(is_refused(line + " --feedback wordle --guesses hard", "--guesses hard"));
  EXPECT_TRUE(is_refused(line + " --game mastermind:5x10", "65535 secrets"));
  EXPECT_TRUE(is_refused("optimal --proof " + folder.path("no/folder"), "no/folder"));

  const auto stopped = run_bullpen(line + " --game bulls:4x12 --threads 2 --time-limit 0.05");
  EXPECT_EQ(stopped.exit_code, 3);
  EXPECT_THAT(stopped.err, HasSubstr("proof is not written"));
  EXPECT_EQ(file_contents(folder.path("proof")), "old");
  EXPECT_EQ(folder.count_files(), 1);
}

}  // namespace
}  // namespace bullpen::testing
