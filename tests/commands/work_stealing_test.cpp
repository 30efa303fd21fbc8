// Whole commands on a team of threads, whose messages take a random time to arrive.
#include "runtime/team.hpp"

#include <gmock/gmock.h>

#include <deque>
#include <future>
#include <mutex>
#include <random>

#include "commands/run.hpp"
#include "formats/trees/path_list.hpp"
#include "output/json.hpp"
#include "runtime/errors.hpp"
#include "runtime/machine.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/program.hpp"

namespace bullpen::commands {
namespace {

using ::testing::HasSubstr;

struct Mailbox {
  std::mutex mutex;
  std::deque<Team::Message> messages;
};

struct Quirks {
  bool builds_differ = false;
  bool forbids_threads = false;
};

class ThreadTeam : public Team {
 public:
  ThreadTeam(std::deque<Mailbox>& boxes, int rank, Quirks quirks)
      : boxes_(boxes), index_(rank), quirks_(quirks), random_(rank + 1) {}

  int index() const override { return index_; }
  int size() const override { return static_cast<int>(boxes_.size()); }
  std::string build() const override { return quirks_.builds_differ ? std::to_string(index_) : ""; }
  bool allows_threads() const override { return !quirks_.forbids_threads; }
  void send(int to, int kind, Bytes bytes) override {
    const std::lock_guard lock(boxes_[to].mutex);
    boxes_[to].messages.push_back({index_, kind, *bytes});
  }

 private:
  // Only one sender's messages keep their order.
  std::optional<Message> next_message() override {
    const std::lock_guard lock(boxes_[index_].mutex);
    std::deque<Message>& messages = boxes_[index_].messages;
    if (messages.empty() || random_() % 8 == 0) return std::nullopt;
    const auto first =
        std::ranges::find(messages, messages[random_() % messages.size()].from, &Message::from);
    Message message = std::move(*first);
    messages.erase(first);
    return message;
  }

  std::deque<Mailbox>& boxes_;
  int index_;
  Quirks quirks_;
  std::minstd_rand random_;
};

struct Outcome {
  Result result;
  std::string failure;
};

// A line for each rank.
Outcome run_team(const std::vector<std::string>& lines, Quirks quirks = {}) {
  std::deque<Mailbox> boxes(lines.size());
  const auto run_rank = [&](int rank) {
    ThreadTeam team(boxes, rank, quirks);
    try {
      Result result = run_line(lines[rank], {.team = &team});
      team.leave("");
      return Outcome{std::move(result), team.failure()};
    } catch (const Error& error) {
      team.leave(error.what());
      return Outcome{{}, error.what()};
    }
  };
  std::vector<std::future<Outcome>> ranks;
  ranks.reserve(lines.size());
  for (int rank = 0; rank < std::ssize(lines); ++rank)
    ranks.push_back(std::async(std::launch::async, run_rank, rank));
  return ranks.front().get();
}

Outcome run_team(const std::string& line, int ranks) { return run_team(std::vector(ranks, line)); }

std::string tree_text(const Result& result) {
  return result.trees.empty() ? "" : engine::path_list_text(*result.trees[0].game, *result.trees[0].root, {});
}

TEST(WorkStealing, GivesTheResultAndTheTreeOfOneProcess) {
  const std::vector<std::string> lines = {
      "optimal --game mastermind:4x7",
      "optimal --game bulls:4x9 --guesses consistent",
      "optimal --game bulls:4x8 --max-guesses 5",
      "optimal --game mastermind:4x6 --objective fewest-worst",
      "optimal --game mastermind:4x6 --cost 'k * k'",
      "optimal --game mastermind:4x7 --width 5",
      "optimal --game mastermind:4x7 --below 11228",
      "optimal --game mastermind:3x8 --feedback wordle --guesses hard",
      "rank --game mastermind:4x6 --top all",
      "rank --game mastermind:4x6 --top 2 --max-guesses 5",
      "rank --game mastermind:4x7 --history 1123=0,1 --top 20 --cost 'k > 4'",
      "rank --game mastermind:3x8 --feedback wordle --guesses hard",
  };
  int count = 0;
  int helped = 0;
  for (const std::string& line : lines) {
    SCOPED_TRACE(line);
    const Result alone = run_line(line);
    const int ranks = 2 + count % 3;
    const Outcome shared = run_team(line + " --threads " + std::to_string(1 + count++ % 2), ranks);
    EXPECT_EQ(shared.failure, "");
    EXPECT_EQ(output::to_json(shared.result.fields), output::to_json(alone.fields));
    EXPECT_EQ(tree_text(shared.result), tree_text(alone));
    const output::List& nodes = shared.result.stats.at("nodes_by_rank").list();
    ASSERT_EQ(nodes.size(), ranks);
    helped += nodes.back().integer() > 0 ? 1 : 0;
  }
  EXPECT_GT(helped, 0);
}

TEST(WorkStealing, CanBeOneRank) {
  EXPECT_EQ(run_team("optimal --game mastermind:4x6", 1).result.fields.at("total").integer(), 5625);
}

TEST(WorkStealing, SavesTheWorkOfAllRanksInOneCheckpoint) {
  const testing::ScratchFolder folder;
  const std::string line =
      "optimal --game mastermind:4x7 --threads 1 --checkpoint " + folder.path("run.ckpt");
  const Result first = run_team(line, 3).result;
  for (const Result& again : {run_team(line, 2).result, run_line(line)}) {
    EXPECT_EQ(again.fields.at("total").integer(), 11228);
    EXPECT_LT(again.stats.at("nodes").integer() * 5, first.stats.at("nodes").integer());
  }
}

TEST(WorkStealing, StopsAtTheLeadersTimeLimit) {
  const Outcome stopped =
      run_team("optimal --game mastermind:5x7 --threads 1 --time-limit 0.5 --memory 200M", 3);
  EXPECT_EQ(stopped.result.exit_code, ExitCode::stopped);
  EXPECT_THAT(stopped.result.messages.at(0), HasSubstr("the time limit"));
  EXPECT_EQ(stopped.failure, "");
}

TEST(WorkStealing, NamesTheRankThatFailsOrHasAnotherGame) {
  const std::string line = "optimal --game mastermind:4x6";
  EXPECT_THAT(run_team({line, line, "optimal --words nonesuch.txt"}).failure,
              ::testing::AllOf(HasSubstr("rank 2: "), HasSubstr("nonesuch.txt")));
  EXPECT_THAT(run_team({line, line + " --guesses consistent"}).failure,
              ::testing::AllOf(HasSubstr("rank 1: "), HasSubstr("the same files")));
}

TEST(WorkStealing, RefusesAnotherBuild) {
  const std::vector<std::string> lines(2, "optimal --game mastermind:4x6");
  EXPECT_THAT(run_team(lines, {.builds_differ = true}).failure, HasSubstr("rank 1: it is another build"));
}

TEST(WorkStealing, UsesOneThreadWhereMpiAllowsNoMore) {
  const std::vector<std::string> lines(2, "optimal --game mastermind:4x6 --threads 3");
  const Result result = run_team(lines, {.forbids_threads = true}).result;
  EXPECT_EQ(result.stats.at("threads").integer(), 1);
  EXPECT_EQ(result.fields.at("total").integer(), 5625);
  EXPECT_THAT(result.messages.at(0), HasSubstr("allows no threads"));
}

TEST(WorkStealing, ARankThatIsBoundToTooFewCoresSaysSo) {
  if (usable_cores() < 2) GTEST_SKIP() << "there is only one core";
  const std::string rank = "PMI_SIZE=2 MPI_LOCALNRANKS=1 $bind bullpen score 1 2";
  const testing::ScratchFolder folder;
  EXPECT_EQ(testing::run_in(folder, "unset bind; " + rank + " --threads 2").err, "");
  EXPECT_THAT(
      testing::run_in(folder, "bind=\"taskset -c $(taskset -cp $$ | grep -o '[0-9]*$')\"; " + rank).err,
      HasSubstr("bound to 1 core"));
}

TEST(WorkStealing, RefusesShardsAndOtherCommands) {
  EXPECT_THAT(run_team("compare", 2).failure, HasSubstr("only the commands optimal and rank"));
  const testing::ScratchFolder folder;
  EXPECT_THAT(run_team("optimal --shard 0/2 --checkpoint " + folder.path("run.ckpt"), 2).failure,
              HasSubstr("leave out --shard"));
}

}  // namespace
}  // namespace bullpen::commands
