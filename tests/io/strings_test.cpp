#include "io/strings.hpp"

#include <gmock/gmock.h>

namespace bullpen::io {
namespace {

TEST(Strings, WordsLieBetweenAnyNumberOfSeparators) {
  EXPECT_THAT(split_words(" (7,, 31);x", " ,;()"), ::testing::ElementsAre("7", "31", "x"));
  EXPECT_THAT(split_words("smallest  2 "), ::testing::ElementsAre("smallest", "2"));
  EXPECT_TRUE(split_words("  ").empty());
}

}  // namespace
}  // namespace bullpen::io
