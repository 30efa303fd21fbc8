// What a run says and does at its limits. tests/services/limits.sh measures its memory.
#include <gmock/gmock.h>

#include "engine/table/part_sizes.hpp"
#include "runtime/errors.hpp"
#include "runtime/machine.hpp"
#include "runtime/memory.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/program.hpp"

namespace bullpen::testing {
namespace {

using ::testing::HasSubstr;

TEST(Limits, JsonSaysWhetherARunWasCutShort) {
  EXPECT_EQ(bullpen_json("optimal --game bulls:2x4").at("partial"), false);
  for (const char* line :
       {"optimal --game bulls:5x9", "compare --game bulls:6x10", "pile grundy --octal 0.06",
        "reproduce --all", "suggest --game bulls:6x10 --strategy knuth",
        "sweep --param n=1 -- pile grundy --octal 0.06 --up-to 9999999{n}"})
    EXPECT_EQ(bullpen_json(std::string("--time-limit 0.05 ") + line, 3).at("partial"), true) << line;
}

TEST(Limits, ASilentPipeDoesNotOutlastTheTimeLimit) {
  const ScratchFolder folder;
  io::run_program({"mkfifo", folder.path("pipe")});
  EXPECT_EQ(bullpen_json("verify --time-limit 0.05 " + folder.path("pipe"), 3).at("partial"), true);
}

TEST(Limits, WhatCannotFitIsRefused) {
  for (const char* line :
       {"optimal --game mastermind:7x8 --memory 200M", "compare --game mastermind:7x8 --memory 1M",
        "suggest --game mastermind:7x8 --memory 300M"})
    EXPECT_TRUE(is_refused(line, "raise --memory")) << line;
  const ScratchFolder folder;
  EXPECT_TRUE(
      is_refused("verify --memory 1M " + folder.write("tree", std::string(2 << 20, '\n')), "raise --memory"));
}

TEST(Limits, WorkGetsTheThreadsThatFit) {
  constexpr std::size_t kMega = 1 << 20;
  const RunControl control({.memory_bytes = 100 * kMega - kMemoryAllowance});
  run_with_threads(8, [&] {
    run_within_memory("it", 40 * kMega, 20 * kMega, control, [] { EXPECT_EQ(current_threads(), 3); });
    run_within_memory("it", 40 * kMega, kMega, control, [] { EXPECT_EQ(current_threads(), 8); });
    EXPECT_THROW(run_within_memory("it", 90 * kMega, 20 * kMega, control, [] {}), InputError);
  });
}

// Such sets are counted a batch at a time, which no other test's games are large enough for.
TEST(Limits, LargeSetsWithManyRepliesAreMeasuredWithoutATable) {
  engine::Rules marks = engine::Rules::numeric("mastermind:6x5");
  marks.feedback_kind = engine::FeedbackKind::wordle;
  for (const engine::Rules& rules : {engine::Rules::numeric("mastermind:7x4"), marks}) {
    const engine::Game game(rules);
    const engine::ResponseTable table(game, 0, {});
    engine::PartSizes parts(table);
    parts.select(game.secrets());
    for (const engine::Column first : {0, 64, 128, 5000}) {
      parts.measure(first);
      std::vector<std::uint32_t> expected(game.source().reply_count());
      for (const engine::CodeId secret : game.secrets())
        ++expected[game.score(secret, table.guess_at(first + 37))];
      EXPECT_THAT(parts.sizes(37), ::testing::ElementsAreArray(expected));
    }
  }
}

TEST(Limits, ADeepGameIsWrittenAndReadBack) {
  const ScratchFolder folder;
  const std::string tree = folder.path("tree.txt");
  const output::Value found =
      bullpen_json("optimal --game bulls:6x6 --feedback jotto --width 1 --save-tree " + tree);
  EXPECT_EQ(found.at("worst"), 720);
  for (const char* name : {"tree.json", "tree.dot"}) {
    EXPECT_EQ(bullpen_json("verify " + tree + " --save-tree " + folder.path(name)).at("total"),
              found.at("total"));
    EXPECT_EQ(bullpen_json("verify " + folder.path(name)).at("total"), found.at("total"));
  }
}

TEST(Limits, AGameThatIsTooDeepIsRefused) {
  // Jotto tells anagrams apart only one at a time.
  std::string anagrams;
  std::string word = "abcdefg";
  for (int i = 0; i < 1100; ++i, std::next_permutation(word.begin(), word.end())) anagrams += word + '\n';
  const ScratchFolder folder;
  EXPECT_TRUE(
      is_refused("optimal --feedback jotto --width 1 --words " + folder.write("list", anagrams), "too deep"));
}

TEST(Limits, SlurmAndLaunchersDivideTheNode) {
  const auto run = [](const std::string& environment, const std::string& line) {
    return io::run_program({"sh", "-c", "env -i " + environment + " \"$0\" " + line, binary_path("bullpen")});
  };
  for (const auto& [environment, megabytes] :
       {std::pair{"SLURM_MEM_PER_NODE=120", 60},
        {"SLURM_MEM_PER_CPU=30 SLURM_CPUS_ON_NODE=4", 60},
        {"SLURM_MEM_PER_NODE=120 SLURM_STEP_TASKS_PER_NODE='4(x2),3' SLURM_NODEID=1", 15},
        {"SLURM_MEM_PER_NODE=120 SLURM_STEP_TASKS_PER_NODE='4(x2),3' SLURM_NODEID=2", 20},
        {"SLURM_MEM_PER_NODE=120 OMPI_COMM_WORLD_LOCAL_SIZE=2", 30},
        {"SLURM_MEM_PER_NODE=120 MPI_LOCALNRANKS=6", 10}}) {
    EXPECT_THAT(run(environment, "optimal --game mastermind:7x8").err,
                HasSubstr("limit is " + std::to_string(megabytes) + " MB"));
  }
  for (const char* environment : {"SLURM_CPUS_ON_NODE=1", "MPI_LOCALNRANKS=100000"})
    EXPECT_THAT(run(environment, "score 1 2 --format json").out, HasSubstr("\"threads\": 1}"));
  const io::ProgramOutput script =
      run("SLURM_PROCID=0 SLURM_NTASKS=4", "sweep --shard auto --param n=1 -- score {n} 2");
  EXPECT_EQ(script.exit_code, 2);
  EXPECT_THAT(script.err, HasSubstr("srun"));
}

TEST(Limits, AStoppedBotKeepsItsFinishedGames) {
  const ScratchFolder folder;
  // It guesses the digits that it is given, and then hangs.
  const std::string bot = folder.write("bot.sh",
                                       "read length; read none\n[ \"$length $none\" = '1 -1 -1' ] || exit 1\n"
                                       "for d in $1; do echo $d; read reply || exit; done; sleep 60\n");
  const std::string compare =
      "compare --strategy none --bot-protocol codingame --bot-timeout 60 --game bulls:1x";
  EXPECT_EQ(
      bullpen_json(compare + "4 --bot \"sh " + bot + " '1 2 3'\"").at("strategies").list().at(0).at("total"),
      6);

  const output::Value stopped =
      bullpen_json(compare + "10 --time-limit 2 --bot \"sh " + bot + " '1 2 3 4 5 6 7 8'\"", 3);
  const output::Value& row = stopped.at("strategies").list().at(0);
  EXPECT_EQ(row.at("unfinished"), true);
  EXPECT_EQ(row.at("games"), 8);
  EXPECT_EQ(row.at("mean"), 4.5);
  EXPECT_TRUE(row.at("total").is_null());
}

}  // namespace
}  // namespace bullpen::testing
