// No command loses a file.
#include <gmock/gmock.h>

#include <filesystem>

#include "tests/support/paths.hpp"
#include "tests/support/program.hpp"

namespace bullpen::testing {
namespace {

using ::testing::StartsWith;

class Guard : public ::testing::Test {
 protected:
  const ScratchFolder folder;
};

TEST_F(Guard, FilesThatAreNamedInsideOthersAreSafe) {
  const std::string words = folder.write("w.txt", "cat\ndog\n");
  const std::string tree = folder.path("t.txt");
  bullpen_json("optimal --words " + words + " --save-tree " + tree);
  EXPECT_TRUE(is_refused("verify " + tree + " --save-tree " + words, "would overwrite"));
  EXPECT_TRUE(is_refused("compare --tree " + tree + " --report " + words, "would overwrite"));
  EXPECT_TRUE(is_refused("compare --bot 'python3 " + words + "' --report " + words, "would overwrite"));
  std::filesystem::create_hard_link(words, folder.path("same.txt"));
  EXPECT_TRUE(is_refused("verify " + tree + " --save-tree " + folder.path("same.txt"), "would overwrite"));
  EXPECT_EQ(file_contents(words), "cat\ndog\n");
}

TEST_F(Guard, AFileThatTheShellOpenedIsAppendedTo) {
  for (const char* values : {"/dev/stdout >>log", "log >>log", "/dev/fd/5 5>>log", "/dev/stderr 2>>log"}) {
    folder.write("log", "earlier\n");
    EXPECT_EQ(run_in(folder, std::string("bullpen pile grundy --subtract 1 --up-to 1 --values ") + values)
                  .exit_code,
              0);
    EXPECT_THAT(file_contents(folder.path("log")), StartsWith("earlier\n0 0\n1 1\n")) << values;
  }
}

TEST_F(Guard, ADanglingLinkIsFollowed) {
  std::filesystem::create_symlink("second", folder.path("first"));
  std::filesystem::create_symlink("tree.txt", folder.path("second"));
  const std::string search = "optimal --game bulls:2x3 --save-tree " + folder.path("first");
  EXPECT_TRUE(is_refused(search + " --proof " + folder.path("tree.txt"), "would overwrite"));
  bullpen_json(search);
  EXPECT_TRUE(std::filesystem::is_symlink(folder.path("first")));
  EXPECT_THAT(file_contents(folder.path("tree.txt")), StartsWith("# bullpen tree"));
}

TEST_F(Guard, AFolderIsCheckedBeforeTheWork) {
  std::filesystem::create_directories(folder.path("out/key.html"));
  // The work itself would fail with another message.
  EXPECT_TRUE(is_refused("pile variants exam-one-pile --vary N=30..31 --count 9 --out " + folder.path("out"),
                         "key.html"));
}

TEST_F(Guard, OneRunAtATimeHasACheckpoint) {
  const io::ProgramOutput second = run_in(folder, R"(
    bullpen optimal --game bulls:5x9 --threads 1 --checkpoint c --quiet >/dev/null 2>&1 &
    until [[ -s c ]]; do sleep 0.02; done
    ln -s c link
    bullpen optimal --game bulls:5x9 --checkpoint link --time-limit 1
    echo $?
    kill -KILL $!; wait
    bullpen optimal --game bulls:5x9 --checkpoint c --time-limit 0.1 >/dev/null
    echo $?)");
  EXPECT_EQ(second.out, "2\n3\n");
  EXPECT_THAT(second.err, ::testing::HasSubstr("another process"));
  EXPECT_EQ(folder.count_files(), 2);
}

TEST_F(Guard, AKillLeavesNoTemporaryFile) {
  folder.write(".bullpen-1-0.tmp", "left by a kill where files cannot be nameless");
  const io::ProgramOutput run = run_in(folder, R"(
    bullpen pile grundy --subtract 1 --up-to 1000000000 --values b.txt >/dev/null &
    until (($(awk '/^wchar/ {print $2}' /proc/$!/io) > 1000000)); do sleep 0.01; done
    kill -KILL $!; wait
    sleep 0.1; bullpen pile grundy --subtract 1 --values b.txt >/dev/null
    ls -A)");
  EXPECT_EQ(run.out, "b.txt\n");
}

TEST_F(Guard, NoTwoJobsWriteOneFile) {
  const std::string compare = " -- compare --save-trees " + folder.path("trees");
  EXPECT_TRUE(is_refused("sweep --param n=3,4" + compare + " --game bulls:2x{n}", "would overwrite"));
  EXPECT_TRUE(is_refused("sweep --param a=1,11 --param b=11,1 -- pile grundy --subtract {a},{b} --values " +
                             folder.path("v{a}{b}"),
                         "v111"));
  EXPECT_TRUE(
      is_refused("sweep --param n=1,2 -- pile variants exam-one-pile --vary N=30..90 --seed {n} --out " +
                     folder.path("o"),
                 "problems.html"));
  EXPECT_EQ(folder.count_files(), 0);
  EXPECT_EQ(
      bullpen_json("sweep --param s=knuth,simple" + compare + " --game bulls:2x4 --strategy {s}").at("ok"),
      2);
}

TEST_F(Guard, ASweepWatchesItsBot) {
  const auto write_bot = [&](const char* digits) {
    folder.write("bot.sh", std::string("for d in ") + digits + "; do echo $d; read r || exit; done\n");
  };
  const auto sweep = [&] {
    return bullpen_json("sweep --param n=3 --out " + folder.path("o.jsonl") +
                        " -- compare --game bulls:1x{n} --strategy none --bot-protocol contest --bot 'sh " +
                        folder.path("bot.sh") + "'")
        .at("stats")
        .at("ran");
  };
  write_bot("0 1 2");
  EXPECT_EQ(sweep(), 1);
  EXPECT_EQ(sweep(), 0);
  write_bot("2 1 0");
  EXPECT_EQ(sweep(), 1);
}

}  // namespace
}  // namespace bullpen::testing
