// What the program does when its outputs cannot be written, and when its inputs never end.
#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>

#include "tests/support/paths.hpp"
#include "tests/support/program.hpp"

namespace bullpen::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

// The script runs in `folder`, with the built programs on its PATH.
io::ProgramOutput run_script(const std::string& script, const ScratchFolder& folder,
                             std::vector<std::string> launcher = {}) {
  launcher.insert(launcher.end(), {"bash", "-c", "cd \"$0\"; PATH=$1:$PATH; set -o pipefail; " + script,
                                   folder.path(), binary_path("")});
  return io::run_program(launcher);
}

const std::vector<std::string> kCommandsThatWrite = {
    "optimal --game bulls:2x4 --save-tree OUT.txt",
    "optimal --game bulls:2x4 --proof OUT.txt",
    "optimal --game bulls:2x4 --checkpoint OUT.ckpt",
    "compare --game bulls:2x4 --report OUT.html",
    "compare --game bulls:2x4 --save-trees OUT",
    "pile tree exam-one-pile --start 9 --out OUT.dot",
    "pile solve exam-two-piles --report OUT.html",
    "pile variants exam-one-pile --vary N=30..60 --count 2 --out OUT",
    "pile grundy --subtract 1,2 --values OUT.txt",
    "sweep --param n=2..3 --out OUT.csv -- pile grundy --subtract 1,{n}"};

TEST(BrokenStreams, AFullDiskIsAnError) {
  const auto printed = run_script("bullpen score 12 21 >/dev/full", ScratchFolder());
  EXPECT_EQ(printed.exit_code, 1);
  EXPECT_THAT(printed.err, HasSubstr("No space left"));
  const auto saved = run_bullpen("optimal --game bulls:2x4 --save-tree /dev/full");
  EXPECT_EQ(saved.exit_code, 2);
  EXPECT_THAT(saved.err, HasSubstr("No space left"));
  EXPECT_THAT(saved.out, HasSubstr("optimal"));
}

TEST(BrokenStreams, AClosedPipeIsAnError) {
  // The output is far more than a pipe holds, so the reader is sure to be gone before it ends.
  const auto run = run_script(
      "bullpen pile solve --moves +1 --end '>=50000' --start S --range S=1..49999 | true", ScratchFolder());
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_EQ(run.err, "bullpen: cannot write to standard output: Broken pipe\n");
}

TEST(BrokenStreams, AReadOnlyFolderIsRefused) {
  const ScratchFolder folder;
  std::vector<std::string> as_a_user;
  if (geteuid() == 0) as_a_user = {"setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"};
  ASSERT_EQ(run_script("mkdir -m 555 locked", folder).exit_code, 0);
  if (run_script("! touch locked/probe", folder, as_a_user).exit_code != 0)
    GTEST_SKIP() << "this user can write to any folder";
  for (const std::string& command : kCommandsThatWrite) {
    const auto run = run_script("cd locked; bullpen " + command, folder, as_a_user);
    EXPECT_EQ(run.exit_code, 2) << command;
    EXPECT_THAT(run.err, ::testing::AllOf(HasSubstr("OUT"), HasSubstr("Permission denied"))) << command;
  }
  EXPECT_TRUE(std::filesystem::is_empty(folder.path("locked")));
}

TEST(BrokenStreams, InputPastItsLimitIsRefusedUnderAMemoryCap) {
  const ScratchFolder folder;
  const std::string capped = "ulimit -v 1000000; ";
  if (run_script(capped + "bullpen --version", folder).exit_code != 0)
    GTEST_SKIP() << "a sanitizer reserves more address space than the cap";
  const std::string nested(100'000, '[');
  folder.write("deep.json", "{\"tree\": " + nested);
  folder.write("deep.toml", "start = " + nested);
  folder.write("deep.txt", "9(12: " + std::string(100'000, '('));
  // Sparse files, which take no room.
  ASSERT_EQ(run_script("truncate -s 20G huge.txt huge.toml huge.jsonl huge.ckpt", folder).exit_code, 0);
  for (const std::string command :
       {"bullpen compare --words huge.txt", "bullpen compare --words <(yes abcd)", "bullpen verify huge.txt",
        "bullpen verify <(yes 0123)", "bullpen verify deep.json", "bullpen verify deep.txt",
        "bullpen pile solve huge.toml", "bullpen pile solve deep.toml", "bullpen reproduce --claims huge.txt",
        "bullpen optimal --checkpoint huge.ckpt", "bullpen merge huge.jsonl --out all.jsonl",
        "bullpen sweep --param n=1..3 --out huge.jsonl -- pile grundy --subtract {n}",
        "bullpen sweep --param a=1..99999 --param b=1..99999 -- pile grundy --subtract {a},{b}",
        "bullpen optimal --game mastermind:15x35", "bullpen-check huge.txt"}) {
    const auto run = run_script(capped + command, folder);
    EXPECT_EQ(run.exit_code, 2) << command << '\n' << run.err;
    EXPECT_THAT(run.err, Not(HasSubstr("out of memory"))) << command;
  }
}

}  // namespace
}  // namespace bullpen::testing
