// A run that is cut short loses no finished file, and all that it writes says that it is partial.
#include <gmock/gmock.h>

#include <filesystem>

#include "commands/codes/search_options.hpp"
#include "io/strings.hpp"
#include "tests/support/program.hpp"

namespace bullpen::testing {
namespace {

using ::testing::AllOf;
using ::testing::AnyOf;
using ::testing::HasSubstr;
using ::testing::Not;

const auto kSaysIncomplete = AnyOf(HasSubstr("Incomplete"), HasSubstr(",partial\n"));
const std::string kEndless = "--moves +1,*2 --end 'a<0' --max-positions 50 ";
const std::string kLongSearch = "--game mastermind:5x7 --memory 200M --threads 2 --time-limit 1 ";
const std::string kHangingBot = "--game bulls:2x4 --strategy knuth --bot 'sleep 60' --time-limit 0.5 ";

std::string partial_name(const std::string& name) {
  return std::string(name).insert(name.rfind('.'), ".partial");
}

struct Stop {
  std::string line;
  std::vector<std::string> outputs = {};
  bool knows_something = true;
};

class Stops : public ::testing::TestWithParam<Stop> {};

TEST_P(Stops, KeepWhatIsThereAndMarkWhatTheyWrite) {
  const auto& [line, outputs, knows_something] = GetParam();
  const ScratchFolder folder;
  const io::ProgramOutput first = run_in(folder, "bullpen --format latex " + line);
  ASSERT_EQ(first.exit_code, 3) << first.err;
  EXPECT_THAT(first.out, ::testing::StartsWith("\\textbf{Incomplete."));
  for (const std::string& name : outputs) {
    EXPECT_THAT(file_contents(folder.path(name)), kSaysIncomplete) << name;
    EXPECT_THAT(first.err, HasSubstr(io::in_quotes(name)));
    folder.write(name, "finished");
  }
  if (outputs.empty()) return;

  const io::ProgramOutput second = run_in(folder, "bullpen --format csv " + line);
  ASSERT_EQ(second.exit_code, 3) << second.err;
  EXPECT_THAT(second.out, AnyOf("", kSaysIncomplete));
  for (const std::string& name : outputs) {
    const std::string beside = partial_name(name);
    EXPECT_EQ(file_contents(folder.path(name)), "finished");
    EXPECT_THAT(second.err, AllOf(HasSubstr("kept "), HasSubstr(io::in_quotes(name))));
    ASSERT_EQ(std::filesystem::exists(folder.path(beside)), knows_something) << name;
    if (!knows_something) continue;
    EXPECT_THAT(file_contents(folder.path(beside)), kSaysIncomplete) << name;
    EXPECT_THAT(second.err, HasSubstr(io::in_quotes(beside)));
  }
}

INSTANTIATE_TEST_SUITE_P(
    EveryCommand, Stops,
    ::testing::Values(
        Stop{"optimal --game bulls:5x9 --memory 200M --time-limit 3 --save-tree t.txt", {"t.txt"}},
        Stop{"rank " + kLongSearch}, Stop{"suggest --strategy optimal " + kLongSearch},
        Stop{"reproduce --time-limit 0.01"},
        Stop{"compare " + kHangingBot + "--report r.html --figure f.svg --per-secret s.csv",
             {"r.html", "f.svg", "s.csv"}},
        Stop{"compare --time-limit 0.000001 --report r.html --figure f.svg", {"r.html", "f.svg"}, false},
        Stop{"pile grundy --octal 0.6 --memory 1M --values b.txt --report r.html", {"b.txt", "r.html"}},
        Stop{"pile grundy --subtract 1 --up-to 1000000000 --time-limit 0.05 --values b.txt", {"b.txt"}},
        Stop{"pile grundy --octal 0.6 --misere --up-to 3 --sum 900,901 --time-limit 0.3 --report r.html",
             {"r.html"}},
        Stop{"pile solve --moves -1,-2 --start 3000000 --grundy --memory 20M --report r.html", {"r.html"}},
        Stop{"pile solve " + kEndless + "--range S=1..5 --report r.html", {"r.html"}, false},
        Stop{"pile tree " + kEndless + "--start 1 --out t.svg", {"t.svg"}, false},
        Stop{"pile ask " + kEndless +
                 "--range S=1..5 --ask 'all S > 2' --ask 'count first_wins()' --values b.txt --out r.html",
             {"b.txt", "r.html"}},
        // Every setting has the same answer, so the search for a second one goes on however fast it is.
        Stop{"pile variants exam-two-piles --vary N=30..200 --vary K=3..12 --vary A=1..999 "
             "--ask 'count S == 1' --distinct --count 2 --explain --time-limit 0.3 --out .",
             {"./problems.html", "./key.html", "./moodle.xml"}},
        Stop{"sweep --param c=0.7,0.6 --threads 1 --total-time-limit 0.5 --plot period --report r.html "
             "--figure f.svg -- "
             "pile grundy --octal {c}",
             {"r.html", "f.svg"}},
        Stop{"sweep --param c=0.6 --total-time-limit 0.3 -- pile grundy --octal {c} --values b.txt",
             {"b.txt"}},
        Stop{"sweep --param c=0.6 --memory 1M -- pile grundy --octal {c} --values b.txt", {"b.txt"}}));

class StoppedRun : public ::testing::Test {
 protected:
  io::ProgramOutput bullpen(const std::string& line) const { return run_in(folder, "bullpen " + line); }
  std::string text(const std::string& name) const { return file_contents(folder.path(name)); }
  bool has(const std::string& name) const { return std::filesystem::exists(folder.path(name)); }

  const ScratchFolder folder;
};

TEST_F(StoppedRun, AShardReplacesOnlyAWorseTreeOfItsGame) {
  const std::string game = " --game mastermind:4x6 ";
  const auto shard = [&](const std::string& name) {
    return bullpen("optimal" + game + "--shard 7/8 --checkpoint " + name + ".ckpt --save-tree " + name +
                   ".txt");
  };
  bullpen("compare" + game + "--strategy simple,optimal --save-trees .");
  bullpen("optimal" + game + "--guesses consistent --first 1111 --save-tree other.txt");
  const std::string best = text("optimal.txt");
  const std::string other = text("other.txt");

  EXPECT_THAT(shard("optimal").err, HasSubstr("kept 'optimal.txt'"));
  EXPECT_EQ(text("optimal.txt"), best);
  EXPECT_FALSE(has("optimal.partial.txt"));
  shard("simple");
  EXPECT_LT(bullpen_json("verify " + folder.path("simple.txt")).at("total").integer(), 6000);
  shard("other");
  EXPECT_EQ(text("other.txt"), other);
  EXPECT_EQ(text("other.partial.txt"), text("simple.txt"));
}

TEST_F(StoppedRun, AnIncompleteTreeSaysSoInEveryForm) {
  bullpen("optimal --game bulls:2x3 --save-tree t.txt");
  folder.write("t.txt", "# Incomplete: the search was stopped\n" + text("t.txt"));
  for (const std::string name : {"u.json", "u.dot", "u.svg", "u.txt"}) {
    bullpen("verify t.txt --save-tree " + name);
    EXPECT_THAT(text(name), HasSubstr("Incomplete"));
    if (name != "u.svg") {
      EXPECT_EQ(bullpen("verify " + name).exit_code, 0);
    }
  }
}

TEST_F(StoppedRun, AFinishedRunRemovesThePartsButNotItsInput) {
  bullpen("optimal --game bulls:2x4 --save-tree t.partial.txt");
  folder.write("c.partial.ckpt", "no stop writes this name");
  bullpen("optimal --start-tree t.partial.txt --save-tree t.txt --checkpoint c.ckpt");
  EXPECT_TRUE(has("t.partial.txt"));
  bullpen("optimal --game bulls:2x4 --save-tree t.txt --checkpoint c.ckpt");
  EXPECT_FALSE(has("t.partial.txt"));
  EXPECT_TRUE(has("c.partial.ckpt"));
}

TEST_F(StoppedRun, AnUnsettledListSaysSo) {
  bullpen("pile ask --moves -1,-2 --range S=1..9 --open S --ask 'all second_wins()' --values b.txt");
  EXPECT_THAT(text("b.txt"), ::testing::StartsWith("# Incomplete. The range is open"));
}

TEST_F(StoppedRun, ASweepHoldsEveryRowOfItsJournal) {
  const std::string rest = " --threads 1 --out o.csv -- pile grundy --octal {c}";
  bullpen("sweep --param c=0.7,0.77,0.3" + rest);
  const std::string finished = text("o.csv");
  // The first job never ends, so the others are not reached.
  EXPECT_EQ(bullpen("sweep --param c=0.6,0.77,0.7 --total-time-limit 0.3" + rest).exit_code, 3);
  EXPECT_THAT(text("o.csv"), AllOf(kSaysIncomplete, ::testing::ContainsRegex("\n0.77,ok,.*\n0.7,ok,"),
                                   Not(HasSubstr("\n0.3,"))));
  EXPECT_EQ(bullpen("sweep --param c=0.7,0.77,0.3 --total-time-limit 0.000001" + rest).exit_code, 3);
  EXPECT_EQ(text("o.csv"), finished);
}

TEST_F(StoppedRun, ARowFromOtherInputDoesNotPassForOk) {
  const std::string sweep = "sweep --param n=1 --out o.csv ";
  const std::string job = "-- optimal --words w.txt --max-guesses {n+5}";
  folder.write("w.txt", "cat\ndog\n");
  bullpen(sweep + job);
  folder.write("w.txt", "cat\ndog\nfox\n");
  bullpen(sweep + "--total-time-limit 0.000001 " + job);
  EXPECT_THAT(text("o.csv"), AllOf(HasSubstr("\n1,stopped,"), HasSubstr("from other input")));
}

// The run is stopped at the first progress line that is not that strategy's.
TEST(StoppedSearch, HoldsATreeAsSoonAsEntropyWould) {
  const engine::Game game(engine::Rules::numeric("mastermind:6x6"));
  std::atomic<bool> interrupt = false;
  const RunControl control({.interrupt = &interrupt, .on_progress = [&](const std::string& line) {
                              if (line.find("secrets") == std::string::npos) interrupt = true;
                            }});
  const strategies::SearchResult found = commands::search_with_stand_in(game, {}, control);
  EXPECT_EQ(found.status, strategies::SearchStatus::upper_bound);
  EXPECT_LE(engine::summarize(found.tree.value()).total(),
            bullpen_json("compare --game mastermind:6x6 --strategy entropy")
                .at("strategies")
                .list()[0]
                .at("total")
                .integer());
}

}  // namespace
}  // namespace bullpen::testing
