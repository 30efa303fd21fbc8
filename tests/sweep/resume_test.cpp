#include <fmt/format.h>
#include <gmock/gmock.h>
#include <filesystem>

#include "commands/run.hpp"
#include "sweep/journal/journal_file.hpp"
#include "tests/support/program.hpp"
#include "tests/sweep/outputs.hpp"

namespace bullpen::testing {
namespace {

using ::testing::HasSubstr;

class Resume : public ::testing::Test {
 protected:
  std::string line(const std::string& values, const std::string& name = "o.jsonl",
                   const std::string& more = "") const {
    return fmt::format("sweep --param 'n={}' --out {} {} -- pile grundy --subtract 2,7,{{n}}", values,
                       folder.path(name), more);
  }
  static std::int64_t jobs_run(const std::string& command) {
    return bullpen_json(command).at("stats").at("ran").integer();
  }
  static io::ProgramOutput shell(const std::string& script) { return io::run_program({"sh", "-c", script}); }

  ScratchFolder folder;
  const std::string out = folder.path("o.jsonl");
};

TEST_F(Resume, WideningAndNarrowingReuseRows) {
  EXPECT_EQ(jobs_run(line("10..19")), 10);
  const std::string first = file_contents(out);
  EXPECT_EQ(jobs_run(line("10..19")), 0);
  EXPECT_EQ(file_contents(out), first);
  EXPECT_EQ(jobs_run(line("5..24")), 10);
  EXPECT_EQ(jobs_run(line("12")), 0);
  EXPECT_EQ(rows_in(out).size(), 1);
  EXPECT_EQ(jobs_run(line("5..25")), 1);
  jobs_run(line("5..25", "fresh.jsonl"));
  EXPECT_EQ(rows_in(out), rows_in(folder.path("fresh.jsonl")));
}

TEST_F(Resume, AnEditedRuleFileRunsAgain) {
  const auto with_move = [&](const std::string& move) {
    const std::string rules =
        folder.write("g.toml", "piles = ['a']\nparams = {M = 1}\n[[move]]\neach = '" + move + "'");
    return "sweep --param n=1..3 --out " + out + " -- pile grundy " + rules + " --set M={n}";
  };
  EXPECT_EQ(jobs_run(with_move("x - M")), 3);
  EXPECT_EQ(jobs_run(with_move("x - M")), 0);
  EXPECT_EQ(jobs_run(with_move("x - 2*M")), 3);
  EXPECT_EQ(rows_in(out).at(2).at("result").at("period"), 12);
}

TEST_F(Resume, TheSystemsDictionaryIsWatched) {
  const auto sweep = [&](const char* dictionary) {
    commands::Arguments arguments = {{"param", "n=3"}, {"out", out}};
    for (const char* word : {"optimal", "--words", "system", "--length", "{n}"})
      arguments.entries.push_back({"COMMAND", word});
    arguments.in_memory["/usr/share/dict/words"] = dictionary;
    return commands::run_command("sweep", arguments).stats.at("ran");
  };
  EXPECT_EQ(sweep("cat\ndog\n"), 1);
  EXPECT_EQ(sweep("cat\ndog\n"), 0);
  EXPECT_EQ(sweep("cat\ndog\nfox\n"), 1);
}

TEST_F(Resume, AJobThatLackedMemoryRunsAgainWithMore) {
  const auto ran_with = [&](int megabytes) {
    const std::string line = fmt::format(
        "SLURM_MEM_PER_NODE={} bullpen sweep --format json --param c=0.6 --out o.jsonl -- pile grundy "
        "--octal {{c}}",
        megabytes);
    return output::parse_json(run_in(folder, line).out, line).at("stats").at("ran");
  };
  EXPECT_EQ(ran_with(2), 1);
  EXPECT_EQ(ran_with(2), 0);
  EXPECT_EQ(ran_with(1), 0);
  EXPECT_EQ(ran_with(3), 1);
}

TEST_F(Resume, AMissingCsvIsMadeAgainFromItsJournal) {
  jobs_run(line("1..3", "o.csv"));
  std::filesystem::rename(folder.path("o.csv"), folder.path("kept.csv"));
  EXPECT_TRUE(
      is_refused("sweep --param m=1 --out " + folder.path("o.csv") + " -- score {m} 2", "o.csv.journal"));
  EXPECT_THAT(run_bullpen(line("1..3", "o.csv")).err, HasSubstr("made again from"));
  EXPECT_EQ(file_contents(folder.path("o.csv")), file_contents(folder.path("kept.csv")));
}

TEST_F(Resume, AFileCutAnywhereIsCompleted) {
  for (const std::string keep : {"", "--keep min:max"}) {
    folder.write("o.jsonl", "");
    jobs_run(line("1..6", "o.jsonl", keep));
    const std::string whole = file_contents(out);
    const output::List rows = rows_in(out);
    for (std::size_t size = 1; size < whole.size(); size += 47) {
      folder.write("o.jsonl", whole.substr(0, size));
      const std::int64_t ran = jobs_run(line("1..6", "o.jsonl", keep));
      ASSERT_EQ(rows_in(out), rows) << size;
      const auto whole_lines =
          std::count(whole.begin(), whole.begin() + static_cast<std::ptrdiff_t>(size) + 1, '\n');
      EXPECT_EQ(ran, 6 - std::clamp<std::int64_t>(whole_lines - 1, 0, std::ssize(rows))) << size;
    }
  }
}

TEST_F(Resume, LosingTheBestRowUnsettlesTheRest) {
  const std::string command = line("1..30", "o.jsonl", "--keep max:period");
  jobs_run(command);
  const output::List rows = rows_in(out);
  EXPECT_EQ(jobs_run(command), 0);
  const std::string text = file_contents(out);
  folder.write("o.jsonl", text.substr(0, text.find('\n')) + text.substr(text.rfind("\n{")));
  EXPECT_EQ(jobs_run(command), 30);
  EXPECT_EQ(rows_in(out), rows);
}

TEST_F(Resume, KeepReusesAFinishedGridWhileItsBestRowIsInside) {
  int round = 0;
  for (const auto& [values, ran] : {std::pair{"1..30", 30}, {"1..40", 10}, {"1..8", 8}, {"1..40", 31}}) {
    EXPECT_EQ(jobs_run(line(values, "o.jsonl", "--keep max:period")), ran) << values;
    const std::string fresh = fmt::format("{}.jsonl", round++);
    jobs_run(line(values, fresh, "--keep max:period"));
    EXPECT_EQ(rows_in(out), rows_in(folder.path(fresh))) << values;
  }
}

// The last job never ends, so the kill always finds the sweep running.
TEST_F(Resume, RowsSurviveSigkill) {
  for (const std::string keep : {"", "--keep max:period"}) {
    folder.write("o.jsonl", "");
    const std::string command = fmt::format(
        "sweep --threads 1 --param c=0.77,0.07,0.15,0.06 --out {} {} -- pile grundy --octal {{c}}", out,
        keep);
    const std::string sign = keep.empty() ? "'\"index\": 2'" : "'\"before\": 3'";
    const auto killed = shell(fmt::format(
        "{} {} & for i in $(seq 3000); do grep -q {} {} && break; sleep 0.01; done; kill -9 $!; wait $!",
        binary_path("bullpen"), command, sign, out));
    ASSERT_EQ(killed.exit_code, 137);
    const auto resumed = bullpen_json(command + " --time-limit 0.01", 3);
    EXPECT_EQ(resumed.at("stats").at("ran"), 1) << keep;
    EXPECT_EQ(resumed.at("ok"), 3);
  }
}

TEST_F(Resume, AStoppedSweepLeavesNoRowForItsUnfinishedJob) {
  const auto result = bullpen_json("sweep --threads 1 --total-time-limit 0.3 --param c=0.77,0.06 --out " +
                                       folder.path("o.csv") + " -- pile grundy --octal {c}",
                                   3);
  EXPECT_EQ(result.at("finished"), false);
  EXPECT_THAT(
      file_contents(folder.path("o.csv")),
      ::testing::ContainsRegex("error,seconds,partial\n0.77,ok,true,71,12,169,8,27,1,1,,[^,]*,true\n$"));
}

TEST_F(Resume, RowsOutsideTheGridOfAStoppedSweepStayInTheJournal) {
  const std::string rest = " --out " + folder.path("o.csv") + " -- pile grundy --octal {c}";
  bullpen_json("sweep --param c=0.7,0.3" + rest);
  bullpen_json("sweep --total-time-limit 0.1 --param c=0.06" + rest, 3);
  EXPECT_EQ(file_contents(folder.path("o.csv")), "c,status,error,seconds,partial\n");
  EXPECT_EQ(bullpen_json("sweep --param c=0.7,0.3" + rest).at("stats").at("reused"), 2);
}

TEST_F(Resume, RowsSurviveAFullDisk) {
  const auto full =
      shell(fmt::format("ulimit -f 16; exec {} {}", binary_path("bullpen"), line("1..200", "o.csv")));
  EXPECT_EQ(full.exit_code, 3);
  EXPECT_THAT(full.err, HasSubstr("make room"));
  EXPECT_LT(jobs_run(line("1..200", "o.csv")), 180);
  jobs_run(line("1..200", "fresh.csv"));
  EXPECT_EQ(untimed_csv(folder.path("o.csv")), untimed_csv(folder.path("fresh.csv")));
}

TEST_F(Resume, AFileSavedByAnEditorStillResumes) {
  jobs_run(line("1..5"));
  const std::string clean = file_contents(out);
  std::string saved = "\xEF\xBB\xBF";
  for (const char c : io::trim(clean)) saved += c == '\n' ? "\r\n" : std::string(1, c);
  folder.write("o.jsonl", saved);
  EXPECT_EQ(jobs_run(line("1..5")), 0);
  EXPECT_EQ(file_contents(out), clean);
}

TEST_F(Resume, ADamagedRowRunsAgain) {
  jobs_run(line("1..5"));
  const output::List rows = rows_in(out);
  std::string text = file_contents(out);
  folder.write("o.jsonl", text.replace(text.find("\"n\": 3"), 20, 20, '\0'));
  EXPECT_EQ(jobs_run(line("1..5")), 1);
  EXPECT_EQ(rows_in(out), rows);
}

TEST_F(Resume, TwoProcessesCannotWriteOneOutput) {
  const sweep::JournalFile held(out, sweep::JournalFile::Access::write);
  EXPECT_TRUE(is_refused(line("1..3"), "another process"));
}

TEST_F(Resume, OtherFilesAreNeverOverwritten) {
  for (const std::string name : {"notes.csv", "notes.jsonl"}) {
    for (const std::string text : {"n,status,mine\n", "{\"params\": {}}\n", "x", "\n\nwords"}) {
      folder.write(name, text);
      EXPECT_TRUE(is_refused(line("1..3", name), "left as it is"));
      EXPECT_EQ(file_contents(folder.path(name)), text);
    }
  }
  EXPECT_EQ(folder.count_files(), 2);
  jobs_run(line("1..3"));
  const std::string before = file_contents(out);
  EXPECT_TRUE(is_refused(line("1..3") + " --up-to 5", "another sweep"));
  EXPECT_TRUE(is_refused(line("1..3", "o.jsonl", "--shard 0/2"), "shard 0/1"));
  EXPECT_TRUE(is_refused(line("1..3", "o.jsonl", "--keep max:period"), "keeps every row"));
  EXPECT_TRUE(is_refused(line("1..3", "o.jsonl", "--report " + out), "would overwrite"));
  EXPECT_EQ(file_contents(out), before);
  jobs_run(line("1..3", "o.csv"));
  folder.write("o.csv", "mine,now\n");
  EXPECT_TRUE(is_refused(line("1..3", "o.csv"), "other columns"));
}

TEST_F(Resume, TheFirstFormatStillOpens) {
  folder.write("o.jsonl", file_contents(source_path("tests/data/stored/sweep-1.jsonl")));
  EXPECT_EQ(jobs_run(line("1..4")), 0);
}

}  // namespace
}  // namespace bullpen::testing
