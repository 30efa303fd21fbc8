#include "strategies/bots/bot.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <fstream>
#include <map>
#include <set>
#include <thread>

#include "io/strings.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/program.hpp"

namespace bullpen::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

std::string moody_bot(const std::string& words, bool contest = false) {
  return fmt::format(" --bot \"env CONTEST={} python3 -S {} {}\" --bot-protocol {}", contest ? "1" : "",
                     source_path("tests/data/moody_bot.py"), words, contest ? "contest" : "history");
}

// The message about a bot that must fail while `simple` still gets its row.
std::string complaint(const std::string& options) {
  const auto run = run_bullpen("compare --quiet --game bulls:3x5 --strategy simple" + options);
  EXPECT_EQ(run.exit_code, 1) << options;
  EXPECT_THAT(run.out, HasSubstr("\nsimple "));
  EXPECT_EQ(std::count(run.err.begin(), run.err.end(), '\n'), 1) << run.err;
  return run.err;
}

// A killed orphan may take a moment to go, and stays a zombie until somebody reaps it.
bool ends_soon(int pid) {
  for (int attempt = 0; attempt < 500; ++attempt) {
    std::string number;
    std::string name;
    std::string state;
    if (!(std::ifstream(fmt::format("/proc/{}/stat", pid)) >> number >> name >> state) || state == "Z")
      return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return false;
}

TEST(Bots, TheExamplePlaysAsSimpleDoes) {
  const auto result =
      bullpen_json("compare --strategy none --bot 'python3 " + source_path("examples/bot.py") + "'");
  EXPECT_EQ(result.at("strategies").list().at(0).at("total"), 28024);
}

TEST(Bots, BothProtocolsGiveTheTreeOfTheSameRule) {
  for (const std::string& options :
       {"--game bulls:3x5" + moody_bot("good 3 5"), "--game bulls:2x4" + moody_bot("noisy 2 4"),
        "--game bulls:2x3" + moody_bot("good 2 3", true),
        "--game bulls:3x5 --history 012=0,2 --first 401" + moody_bot("good 3 5")}) {
    const ScratchFolder folder;
    bullpen_json("compare --strategy simple --save-trees " + folder.path() + " " + options);
    EXPECT_EQ(file_contents(folder.path("bot.txt")), file_contents(folder.path("simple.txt"))) << options;
  }
}

TEST(Bots, ContestGamesRunSideBySide) {
  // Counts up from 0, in a shell, which starts much faster than Python.
  const std::string counter =
      "compare --game bulls:2x10 --threads 4 --strategy none --bot-protocol contest --bot \"bash -c '"
      "for guess in {0..9}{0..9}; do [[ ${guess:0:1} = ${guess:1} ]] && continue; ";
  EXPECT_EQ(bullpen_json(counter + "echo $guess; read reply || exit; done'\"")
                .at("strategies")
                .list()
                .at(0)
                .at("total"),
            90 * 91 / 2);
  const auto failed =
      run_bullpen(counter + "[[ $guess = 57 ]] && exit 9; echo $guess; read reply || exit; done'\" --seed 4");
  EXPECT_EQ(failed.exit_code, 1);
  EXPECT_THAT(failed.err, HasSubstr("exited with code 9"));
}

TEST(Bots, OneProcessIsAskedOnceANodeAndASecondIsSpotChecked) {
  const ScratchFolder folder;
  bullpen_json("compare --game bulls:3x7 --strategy none" + moody_bot("good 3 7 " + folder.path("log")));
  const std::string log = file_contents(folder.path("log"));
  const auto lines = io::split(std::string_view(log).substr(0, log.size() - 1), '\n');
  std::map<std::string_view, std::set<std::string_view>> questions;  // by the process's id
  for (const std::string_view line : lines) questions[line.substr(0, line.find(' '))].insert(line);
  EXPECT_EQ(questions.size(), 2U);
  // This rule has a node for each of the 210 secrets.
  EXPECT_EQ(questions[lines[0].substr(0, lines[0].find(' '))].size(), 210U);
  EXPECT_LT(lines.size(), 2 * 210U);
}

TEST(Bots, ABotThatShufflesOnceIsNotDeterministic) {
  const auto result =
      bullpen_json("compare --game bulls:3x6 --strategy none --bot-games 30" + moody_bot("shuffled 3 6"));
  EXPECT_EQ(result.at("strategies").list().at(0).at("deterministic"), false);
}

TEST(Bots, NoSecretOfCodingameStartsWithZero) {
  const auto result = bullpen_json(
      "compare --game bulls:1x10 --strategy none --bot-protocol codingame "
      "--bot \"bash -c 'read length; for guess in {1..9}; do read reply || exit; echo $guess; done'\"");
  EXPECT_EQ(result.at("secrets"), 9);
  EXPECT_EQ(result.at("strategies").list().at(0).at("total"), 45);
}

TEST(Bots, ARandomBotGetsAMeanAndAnInterval) {
  for (const std::string& options :
       {"--game bulls:3x6" + moody_bot("random 3 6"), "--game bulls:3x8" + moody_bot("late-random 3 8")}) {
    const auto result = bullpen_json("compare --strategy simple --duel --regret --bot-games 100 " + options);
    const auto& bot = result.at("strategies").list().at(1);
    EXPECT_EQ(bot.at("deterministic"), false);
    EXPECT_EQ(bot.at("games"), 100);
    EXPECT_TRUE(bot.at("total").is_null() && bot.at("gap").is_null() && bot.at("regret").is_null());
    EXPECT_TRUE(result.at("duels").list().empty());
    EXPECT_LT(bot.at("interval").list().at(0).number(), bot.at("mean").number());
    EXPECT_NEAR(bot.at("mean").number(), result.at("strategies").list()[0].at("mean").number(), 0.6);
  }
}

TEST(Bots, ARandomContestBotIsSampledToo) {
  const auto result = bullpen_json(
      "compare --game bulls:1x9 --strategy none --bot-protocol contest --bot-games 40 "
      "--bot \"bash -c 'for guess in $(shuf -i 0-8); do echo $guess; read reply || exit; done'\"");
  EXPECT_EQ(result.at("strategies").list().at(0).at("games"), 40);
}

TEST(Bots, TheMarginIsThatOfTheSampleVariance) {
  EXPECT_DOUBLE_EQ(strategies::margin_of_mean({{50, 0, 50}}), 1.96 * std::sqrt(1.0 / 99));
}

TEST(Bots, EachFaultIsNamedWithItsHistory) {
  EXPECT_THAT(complaint(moody_bot("crash 3 5")),
              AllOf(HasSubstr("history '012="), HasSubstr("crashed"), HasSubstr("lost my place")));
  EXPECT_THAT(complaint(moody_bot("crash 3 5", true)),
              AllOf(HasSubstr("history '012="), HasSubstr("lost my place")));
  EXPECT_THAT(complaint(moody_bot("illegal 3 5")),
              AllOf(HasSubstr("history '012="), HasSubstr("illegal guess: '000'")));
  EXPECT_THAT(complaint(moody_bot("repeat 3 5")),
              AllOf(HasSubstr("history '012="), HasSubstr("repeats itself")));
  EXPECT_THAT(complaint(moody_bot("repeat 3 5") + " --guesses consistent"),
              HasSubstr("not a possible secret"));
  EXPECT_THAT(complaint(moody_bot("chatty 3 5")), HasSubstr("'thinking' followed its last guess"));
  EXPECT_THAT(complaint(" --bot 'yes 012'"), HasSubstr("flooded"));
  EXPECT_THAT(complaint(" --bot 'cat /dev/zero'"), HasSubstr("flooded"));
  EXPECT_THAT(complaint(" --bot true"), HasSubstr("exited with code 0"));
  EXPECT_THAT(complaint(" --bot \"sh -c 'kill -SEGV $$'\""), HasSubstr("signal 11"));
  EXPECT_THAT(complaint(" --bot no-such-bot"), HasSubstr("cannot run 'no-such-bot'"));
  EXPECT_THAT(complaint(" --bot " + source_path("README.md")), HasSubstr("put its interpreter first"));
}

TEST(Bots, AForgottenFlushIsToldFromAHang) {
  EXPECT_THAT(complaint(moody_bot("unflushed 3 5") + " --bot-timeout 2"),
              HasSubstr("'012' came only once its input was closed; flush"));
}

TEST(Bots, NoProcessOutlivesATimeoutOrAStop) {
  for (const bool stop : {false, true}) {
    const ScratchFolder folder;
    const auto run = run_bullpen("compare --game bulls:3x5 --strategy simple" +
                                 moody_bot("hang 3 5 " + folder.path("log"), true) +
                                 (stop ? " --time-limit 2" : " --bot-timeout 2"));
    EXPECT_EQ(run.exit_code, stop ? 3 : 1);
    EXPECT_THAT(run.err, HasSubstr(stop ? "before bot was done" : "timed out after 2 s without a guess"));
    int bot = 0;
    int its_child = 0;
    ASSERT_TRUE(std::ifstream(folder.path("log")) >> bot >> its_child);
    EXPECT_TRUE(ends_soon(bot) && ends_soon(its_child));
  }
}

TEST(Bots, RefusesOptionsThatCannotWork) {
  EXPECT_TRUE(is_refused("compare --bot ''", "--bot is empty"));
  EXPECT_TRUE(is_refused("compare --bot-timeout 3", "needs a bot"));
  EXPECT_TRUE(is_refused("compare --bot cat --bot-protocol contest --first 1234", "contest bot"));
  EXPECT_TRUE(is_refused("compare --strategy none", "nothing to compare"));
}

}  // namespace
}  // namespace bullpen::testing
