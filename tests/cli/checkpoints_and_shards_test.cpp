#include <gmock/gmock.h>

#include <algorithm>

#include "runtime/machine.hpp"
#include "strategies/optimal/recursion/solver.hpp"
#include "strategies/optimal/search.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/program.hpp"

namespace bullpen::testing {
namespace {

using ::testing::HasSubstr;

// Starts a search, sends it a signal once its checkpoint has changed `saves` times, and waits for it.
io::ProgramOutput signal_search(const std::string& signal, int saves, const std::string& checkpoint,
                                const std::string& options) {
  const std::string script =
      R"sh(set -m; "$0" optimal --quiet --format json --checkpoint "$1" --checkpoint-every 0.02 $4 & pid=$!
    for i in $(seq "$3"); do
      old=$(cksum "$1" 2>&1)
      while kill -0 $pid 2>/dev/null && [ "$old" = "$(cksum "$1" 2>&1)" ]; do sleep 0.01; done
    done
    kill -s "$2" $pid; wait $pid)sh";
  return io::run_program(
      {"bash", "-c", script, binary_path("bullpen"), checkpoint, signal, std::to_string(saves), options});
}

TEST(Checkpoints, ASignalEndsItWithATreeAndBothBounds) {
  for (const char* signal : {"INT", "TERM"}) {
    const ScratchFolder folder;
    // The progress line tells when there is a tree, however slow the machine is.
    const std::string script = R"sh(set -m; cd "$1"
      "$0" optimal --game mastermind:5x6 --threads 1 --format json --save-tree tree.txt 2>log & pid=$!
      while kill -0 $pid 2>/dev/null && ! grep -qs 'best total' log; do sleep 0.02; done
      kill -s "$2" $pid; wait $pid; code=$?; cat log >&2; exit $code)sh";
    const auto run = io::run_program({"bash", "-c", script, binary_path("bullpen"), folder.path(), signal});
    EXPECT_EQ(run.exit_code, 3);
    EXPECT_THAT(run.err, HasSubstr("stopped by a signal"));
    EXPECT_THAT(run.out,
                ::testing::ContainsRegex(R"("status": "upper-bound".*"lower_bound": [23][0-9]{4},)"));
    EXPECT_GE(bullpen_json("verify " + folder.path("tree.txt")).at("total").integer(), 36721);
  }
}

// Listing the guesses of a set this large is itself a place to stop, and the last bound lists them again.
TEST(Checkpoints, AStoppedLargeGameKeepsItsTree) {
  const engine::Game game(engine::Rules::numeric("mastermind:4x10"));
  std::atomic<bool> interrupt = false;
  const RunControl control({.interrupt = &interrupt, .on_progress = [&](const std::string& text) {
                              if (text.starts_with("best total")) interrupt = true;
                            }});
  const strategies::SearchResult result =
      strategies::search(engine::ResponseTable(game, control), {}, control);
  ASSERT_TRUE(result.tree);
  EXPECT_LE(result.lower_bound, engine::summarize(*result.tree).total());
  EXPECT_EQ(result.status,
            result.stopped ? strategies::SearchStatus::upper_bound : strategies::SearchStatus::optimal);
}

TEST(Checkpoints, ATimeLimitNeverClaimsTheOptimum) {
  const output::Value result = bullpen_json("optimal --game mastermind:5x6 --time-limit 0.001", 3);
  EXPECT_NE(result.at("status"), "optimal");
  EXPECT_LE(result.at("lower_bound").integer(), 36721);
}

TEST(Checkpoints, ResumesAfterSigkillAndReachesTheSameTree) {
  const ScratchFolder folder;
  const std::string checkpoint = folder.path("run.ckpt");
  signal_search("KILL", 3, checkpoint, "--game mastermind:4x7 --threads 1");
  const std::string line = "optimal --game mastermind:4x7 --save-tree ";
  EXPECT_EQ(bullpen_json(line + folder.path("resumed.txt") + " --checkpoint " + checkpoint).at("total"),
            11228);
  const auto fresh = bullpen_json(line + folder.path("fresh.txt"));
  EXPECT_EQ(file_contents(folder.path("resumed.txt")), file_contents(folder.path("fresh.txt")));
  const auto again = bullpen_json(line + folder.path("again.txt") + " --checkpoint " + checkpoint);
  EXPECT_LT(again.at("stats").at("nodes").integer() * 4, fresh.at("stats").at("nodes").integer());
}

TEST(Checkpoints, RefusesForeignAndDamagedCheckpointsAndLeavesThem) {
  const ScratchFolder folder;
  const std::string line = "optimal --checkpoint " + folder.path("run.ckpt") + " --game ";
  bullpen_json(line + "bulls:3x7");
  const std::string good = file_contents(folder.path("run.ckpt"));
  for (const char* other : {"bulls:3x8", "bulls:3x7 --guesses consistent", "bulls:3x7 --no-leading-zero",
                            "bulls:3x7 --max-guesses 6"}) {
    EXPECT_TRUE(is_refused(line + other, "another search"));
  }
  EXPECT_EQ(file_contents(folder.path("run.ckpt")), good);
  std::string flipped = good;
  flipped[good.size() - 10] ^= 1;
  for (const std::string& bad :
       {flipped, good.substr(0, good.size() / 2), std::string("notes\n"), std::string()}) {
    folder.write("run.ckpt", bad);
    EXPECT_TRUE(is_refused(line + "bulls:3x7", "checkpoint"));
    EXPECT_EQ(file_contents(folder.path("run.ckpt")), bad);
  }
}

TEST(Checkpoints, OpensACheckpointOfFormat1) {
  const ScratchFolder folder;
  const std::string copy =
      folder.write("old.ckpt", file_contents(source_path("tests/data/stored/checkpoint-1.ckpt")));
  const auto resumed = bullpen_json("optimal --game bulls:4x7 --threads 1 --checkpoint " + copy);
  const auto fresh = bullpen_json("optimal --game bulls:4x7 --threads 1");
  EXPECT_EQ(resumed.at("total"), fresh.at("total"));
  // Its keys must still be those of the same sets, or it would open and save nothing.
  EXPECT_LT(resumed.at("stats").at("nodes").integer() * 2, fresh.at("stats").at("nodes").integer());
}

TEST(Checkpoints, ProgressShowsBothEndsAndTheOpener) {
  const engine::Game game(engine::Rules::numeric("mastermind:5x6"));
  std::atomic<bool> interrupt = false;
  std::string line;
  const RunControl control({.interrupt = &interrupt, .on_progress = [&](const std::string& text) {
                              if (text.starts_with("best total") && !interrupt.exchange(true)) line = text;
                            }});
  strategies::search(engine::ResponseTable(game, control), {}, control);
  EXPECT_THAT(line,
              ::testing::MatchesRegex(
                  "best total 3[0-9]{4}, lower bound 3[0-9]{4}, .* opener [1-6]{5}( and up to [1-6] more)?"));
}

TEST(Checkpoints, ProgressCountsTheOpenersThatWait) {
  using namespace strategies::optimal;
  const engine::Game game(engine::Rules::numeric("mastermind:4x4"));
  const RunControl control;
  const engine::ResponseTable table(game, control);
  SearchSpace space(table, {.symmetry = false}, control, 1 << 24);
  std::vector<std::int64_t> seen;
  space.heartbeat = [&] { seen.push_back(space.openers_waiting); };
  run_with_threads(1, [&] { Solver(space, *space.total).solve({.secrets = space.all_secrets}, 905); });
  ASSERT_GE(seen.size(), 2U);
  EXPECT_TRUE(std::ranges::is_sorted(seen, std::greater()));
  EXPECT_GT(seen.front(), seen.back());
  EXPECT_LT(seen.front(), 256);
  EXPECT_EQ(space.openers_waiting, 0);
}

TEST(StartTree, IsImprovedOnAndOutlivesItsOptionInACheckpoint) {
  const ScratchFolder folder;
  const std::string best = folder.path("best.txt");
  const std::string opened = folder.path("opened.txt");
  bullpen_json("optimal --game mastermind:4x6 --save-tree " + best);
  bullpen_json("optimal --game mastermind:4x6 --first 1111 --save-tree " + opened);
  // The game comes from the tree, but its opener does not.
  EXPECT_EQ(bullpen_json("optimal --start-tree " + opened).at("total"), 5625);

  const std::string narrow = "optimal --game mastermind:4x6 --width 1";
  const std::string checkpoint = " --checkpoint " + folder.path("run.ckpt");
  EXPECT_GT(bullpen_json(narrow + checkpoint).at("total").integer(), 5625);
  for (const std::string& start : {" --start-tree " + best, std::string(), " --start-tree " + opened})
    EXPECT_EQ(bullpen_json(narrow + checkpoint + start).at("total"), 5625) << start;

  EXPECT_TRUE(is_refused("optimal --game mastermind:4x7 --start-tree " + best, "another game"));
  EXPECT_TRUE(is_refused("optimal --max-guesses 5 --start-tree " + best, "needs 6 guesses"));
  EXPECT_TRUE(is_refused("optimal --first 1111 --start-tree " + best, "no valid strategy"));
}

TEST(StartTree, OpensACheckpointOfFormat2) {
  const ScratchFolder folder;
  const std::string copy =
      folder.write("old.ckpt", file_contents(source_path("tests/data/stored/checkpoint-2.ckpt")));
  const std::string narrow = "optimal --game mastermind:3x6 --width 1";
  const output::Value best = bullpen_json("optimal --game mastermind:3x6").at("total");
  EXPECT_EQ(bullpen_json(narrow + " --checkpoint " + copy).at("total"), best);
  EXPECT_NE(bullpen_json(narrow).at("total"), best);
}

TEST(Costs, OpensACheckpointOfFormat3) {
  const ScratchFolder folder;
  const std::string copy =
      folder.write("old.ckpt", file_contents(source_path("tests/data/stored/checkpoint-3.ckpt")));
  const std::string line = "optimal --game mastermind:3x4 --threads 1 --cost 'k*k*100000000'";
  const output::Value resumed = bullpen_json(line + " --checkpoint " + copy);
  EXPECT_EQ(resumed.at("cost"), std::int64_t{69'000'000'000});
  EXPECT_LT(resumed.at("stats").at("nodes").integer(), bullpen_json(line).at("stats").at("nodes").integer());
}

TEST(Below, ProvesABoundThatACheckpointKeeps) {
  const ScratchFolder folder;
  const std::string line =
      "optimal --game mastermind:4x7 --threads 1 --checkpoint " + folder.path("run.ckpt");
  const auto first = bullpen_json(line + " --below 11200 --proof " + folder.path("proof"));
  EXPECT_EQ(first.at("status"), "infeasible");
  EXPECT_EQ(first.at("lower_bound"), 11200);
  EXPECT_TRUE(first.at("total").is_null());
  EXPECT_EQ(
      io::run_program({binary_path("bullpen-check"), folder.path("proof"), "--total", "11200"}).exit_code, 0);
  const auto again = bullpen_json(line + " --below 11200");
  EXPECT_EQ(again.at("lower_bound"), 11200);
  EXPECT_LT(again.at("stats").at("nodes").integer() * 4, first.at("stats").at("nodes").integer());
  EXPECT_EQ(bullpen_json(line + " --below 11229").at("total"), 11228);

  EXPECT_EQ(bullpen_json("optimal --game mastermind:4x7 --width 1 --below 11228").at("status"), "unknown");
  EXPECT_TRUE(is_refused(line + " --below 11200 --shard 0/2", "--shard"));
}

TEST(Checkpoints, ResumesTheClimbOfItsLowerBoundWhereItEnded) {
  const ScratchFolder folder;
  const std::string line = "optimal --game mastermind:4x9 --threads 1";
  const std::string checkpoint = " --checkpoint " + folder.path("run.ckpt");
  const auto nodes_of = [](const std::string& command) {
    return bullpen_json(command).at("stats").at("nodes").integer();
  };
  // This bound is beyond the last step, and a climb that began at it would cost a quarter more.
  bullpen_json(line + checkpoint + " --below 34400");
  EXPECT_LT(nodes_of(line + checkpoint), nodes_of(line) * 11 / 10);
}

TEST(ShardedSearch, ManyShardsLeaveLittleToDo) {
  const ScratchFolder folder;
  std::string parts;
  for (int index = 0; index < 6; ++index) {
    bullpen_json("optimal --game bulls:4x9 --checkpoint " + folder.path("{shard}") + " --shard " +
                 std::to_string(index) + "/6");
    parts += " " + folder.path(std::to_string(index));
  }
  bullpen_json("merge" + parts + " --out " + folder.path("all"));
  const auto resumed =
      bullpen_json("optimal --game bulls:4x9 --threads 1 --checkpoint " + folder.path("all"));
  const auto plain = bullpen_json("optimal --game bulls:4x9 --threads 1");
  EXPECT_EQ(resumed.at("total"), 14914);
  EXPECT_LT(resumed.at("stats").at("nodes").integer() * 3, plain.at("stats").at("nodes").integer());
}

TEST(ShardedSearch, MergesToTheSameOptimum) {
  for (const std::string game :
       {"mastermind:4x6", "bulls:4x8 --objective worst", "bulls --history '0123=1,1 0456=0,1'", "bulls:2x2",
        "mastermind:3x6 --first 112 --guesses consistent", "mastermind --max-guesses 4"}) {
    const ScratchFolder folder;
    const std::string line = "optimal --game " + game;
    std::string parts;
    for (const std::string index : {"0", "1", "2"}) {
      EXPECT_NE(bullpen_json(line + " --shard " + index + "/3 --checkpoint " + folder.path("{shard}.ckpt"))
                    .at("status"),
                "optimal");
      EXPECT_TRUE(index != "2" ||
                  is_refused("merge" + parts + " --out " + folder.path("all.ckpt"), "shard 2/3 is missing"))
          << game;
      parts += " " + folder.path(index + ".ckpt");
    }
    EXPECT_TRUE(is_refused("merge" + parts + parts + " --out " + folder.path("all.ckpt"), "again"));
    bullpen_json("merge" + parts + " --out " + folder.path("all.ckpt"));
    const auto resumed = bullpen_json(line + " --checkpoint " + folder.path("all.ckpt") + " --save-tree " +
                                      folder.path("tree.txt"));
    const auto plain = bullpen_json(line);
    EXPECT_EQ(resumed.at("status"), plain.at("status")) << game;
    EXPECT_EQ(resumed.at("total"), plain.at("total")) << game;
    EXPECT_TRUE(plain.at("total").is_null() ||
                bullpen_json("verify " + folder.path("tree.txt")).at("total") == plain.at("total"));
  }
}

}  // namespace
}  // namespace bullpen::testing
