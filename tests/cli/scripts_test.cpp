// The scripts that users run beside the program. Each is copied into a scratch folder, which is then its
// checkout.
#include <gmock/gmock.h>

#include "tests/support/program.hpp"

namespace bullpen::testing {
namespace {

using ::testing::HasSubstr;

TEST(SlurmSweep, APackageUsesItsOwnProgramAndAnUnbuiltCheckoutThatOnThePath) {
  const ScratchFolder folder;
  folder.write("slurm-sweep", file_contents(source_path("scripts/slurm-sweep")));
  const auto run = run_in(folder, R"sh(
    mkdir -p bin checkout/scripts share/bullpen mocks
    printf '#!/bin/sh\necho beside it\n' >bin/bullpen
    printf '#!/bin/sh\necho on the path\n' | tee mocks/bullpen >mocks/sbatch
    chmod +x bin/* mocks/*
    unset BULLPEN
    for place in checkout/scripts share/bullpen; do
      cp slurm-sweep $place
      PATH=$PWD/mocks:$PATH bash $place/slurm-sweep --shards 2 --out rows.csv --dry-run -- optimal
    done)sh");
  EXPECT_EQ(run.err, "on the path\nbeside it\n");
}

TEST(MakeTables, ATotalSettledByOpenerNamesATreeOnlyIfOneWasSaved) {
  for (const auto& [known, commands] :
       {std::pair("73", ",earlier; those of openers.csv,"),
        std::pair("80", ",earlier; bullpen verify trees/mastermind-3x3.txt; those of openers.csv,")}) {
    const ScratchFolder folder;
    folder.write("make-tables", file_contents(source_path("scripts/make-tables")));
    folder.write("optima.csv",
                 std::string("game,status,total,lower_bound,cpu_seconds,command,worst,worst_lower_bound,"
                             "worst_commands,total_proof,worst_proof\nmastermind:3x3,upper-bound,") +
                     known + ",60,0,earlier,4,4,,checked,checked\n");
    const auto run = run_in(folder, R"sh(mkdir scripts trees; mv make-tables scripts
      python3 scripts/make-tables --program "$(command -v bullpen)" --table optima.csv --by-opener --games mind:3x3)sh");
    EXPECT_EQ(run.exit_code, 0) << run.err;
    EXPECT_THAT(file_contents(folder.path("optima.csv")), HasSubstr(",optimal,73,73,"));
    EXPECT_THAT(file_contents(folder.path("optima.csv")), HasSubstr(commands));
  }
}

}  // namespace
}  // namespace bullpen::testing
