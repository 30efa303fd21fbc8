#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/support/program.hpp"
#include "tests/sweep/outputs.hpp"

namespace bullpen::testing {
namespace {

class Merge : public ::testing::Test {
 protected:
  std::string sweep(const std::string& name, const std::string& more, int largest = 8) const {
    return fmt::format("sweep --param 's=subsets(1..7)' --out {} {} -- pile grundy --subtract {{s}},{}",
                       folder.path(name), more, largest);
  }
  void run_shards(const std::string& ending, const std::string& more = "") const {
    for (int i = 0; i < 3; ++i)
      bullpen_json(sweep("{shard}" + ending, fmt::format("--shard {}/3 {}", i, more)));
  }
  std::string merge(const std::vector<std::string>& names, const std::string& out = "all.jsonl") const {
    std::string line = "merge --out " + folder.path(out);
    for (const std::string& name : names) line += " " + folder.path(name);
    return line;
  }

  ScratchFolder folder;
};

TEST_F(Merge, GivesTheFileOfTheWholeSweep) {
  for (const auto& [name, more] :
       {std::pair<std::string, std::string>{"a.jsonl", ""}, {"b.jsonl", "--keep max:period"}}) {
    run_shards(name, more);
    bullpen_json(sweep("whole" + name, more));
    EXPECT_EQ(bullpen_json(merge({"2" + name, "0" + name, "1" + name, "0" + name}, name)).at("jobs"), 127);
    EXPECT_EQ(rows_in(folder.path(name)), rows_in(folder.path("whole" + name)));
    EXPECT_EQ(bullpen_json(sweep(name, more)).at("stats").at("ran"), 0);
  }
}

TEST_F(Merge, JoinsCsvShards) {
  run_shards(".csv");
  bullpen_json(sweep("whole.csv", ""));
  bullpen_json(merge({"0.csv", "1.csv", "2.csv"}, "all.csv"));
  EXPECT_EQ(untimed_csv(folder.path("all.csv")), untimed_csv(folder.path("whole.csv")));
  folder.write("1.csv", file_contents(folder.path("1.csv")) + "more\n");
  EXPECT_TRUE(is_refused(merge({"0.csv", "1.csv", "2.csv"}), "was changed"));
}

TEST_F(Merge, FailsOnAGapAConflictOrAStranger) {
  run_shards(".jsonl");
  EXPECT_TRUE(is_refused(merge({"0.jsonl", "2.jsonl"}), "missing: 1"));
  const std::string text = file_contents(folder.path("1.jsonl"));
  const auto with = [&](const std::string& changed) {
    folder.write("x.jsonl", changed);
    return merge({"0.jsonl", "1.jsonl", "2.jsonl", "x.jsonl"});
  };
  EXPECT_TRUE(is_refused(with(text.substr(0, text.size() / 2)), "unfinished"));
  const std::size_t row = text.find('\n');
  EXPECT_TRUE(is_refused(with(text.substr(0, row) + text.substr(text.find('\n', row + 1))), "gap"));
  EXPECT_TRUE(is_refused(with(std::string(text).insert(text.find("\"period\": ") + 10, "9")), "conflict"));
  EXPECT_TRUE(is_refused(with("notes\n"), "not the output of a sweep"));
  bullpen_json(sweep("other.jsonl", "--shard 1/3", 9));
  EXPECT_TRUE(is_refused(merge({"0.jsonl", "other.jsonl", "2.jsonl"}), "another sweep"));
  EXPECT_TRUE(is_refused(merge({"0.jsonl", "1.jsonl", "2.jsonl"}, "other.jsonl"), "left as it is"));
  EXPECT_EQ(folder.count_files(), 5);
}

TEST_F(Merge, ShardAutoReadsTheEnvironment) {
  const auto run = [&](const std::string& environment, const std::string& name) {
    return io::run_program(io::split_shell_words(
        fmt::format("env -i {} {} {}", environment, binary_path("bullpen"), sweep(name, "--shard auto"))));
  };
  for (const auto& [environment, index, count] :
       {std::tuple{"PMI_RANK=1 PMI_SIZE=2", 1, 2},
        {"OMPI_COMM_WORLD_RANK=2 OMPI_COMM_WORLD_SIZE=3 SLURM_PROCID=0 SLURM_NTASKS=1", 2, 3},
        {"SLURM_PROCID=3 SLURM_NTASKS=4", 3, 4},
        {"SLURM_ARRAY_TASK_ID=1 SLURM_ARRAY_TASK_MIN=1 SLURM_ARRAY_TASK_COUNT=4 SLURM_PROCID=0 "
         "SLURM_NTASKS=2",
         0, 4},
        {"SLURM_ARRAY_TASK_ID=2 SLURM_ARRAY_TASK_COUNT=3 PMI_RANK=1 PMI_SIZE=2", 5, 6}}) {
    ASSERT_EQ(run(environment, "{shard}.jsonl").exit_code, 0) << environment;
    EXPECT_THAT(file_contents(folder.path(fmt::format("{}.jsonl", index))),
                ::testing::HasSubstr(fmt::format("\"shard\": {}, \"shards\": {}", index, count)));
  }
  EXPECT_EQ(run("", "{shard}.jsonl").exit_code, 2);
  EXPECT_EQ(run("PMI_RANK=0 PMI_SIZE=2", "shared.jsonl").exit_code, 2);
}

}  // namespace
}  // namespace bullpen::testing
