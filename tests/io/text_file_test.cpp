#include "io/text_file.hpp"

#include <gmock/gmock.h>

#include "runtime/errors.hpp"
#include "tests/support/paths.hpp"

namespace bullpen::io {
namespace {

using namespace std::string_view_literals;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

std::string decoded(std::string_view bytes) { return decode_text(bytes, "list.txt").text; }

TEST(TextFile, EveryLineEndReadsAlike) {
  for (const char* bytes : {"a\nb\n", "a\r\nb\r\n", "a\rb\r", "a\r\r\nb\n", "\357\273\277a\nb\n\x1A"}) {
    EXPECT_EQ(decoded(bytes), "a\nb\n");
  }
}

TEST(TextFile, EveryEncodingReadsAlike) {
  EXPECT_EQ(decoded("\xFF\xFE\x51\x04\x36\x04\n\0"sv), "ёж\n");
  EXPECT_EQ(decoded("\x51\x04\x36\x04\n\0"sv), "ёж\n");
  EXPECT_EQ(decoded("\xFE\xFF\x04\x51\x04\x36\0\n"sv), "ёж\n");
  EXPECT_EQ(decoded("\xEA\xED\xE8\xE3\xE0\n\xF0\xE5\xEA\xE0\n\xF1\xEB\xEE\xE2\xEE\n"),
            "книга\nрека\nслово\n");
  EXPECT_EQ(decoded("\xAA\xAD\xA8\xA3\xA0\n\xE0\xA5\xAA\xA0\n\xE1\xAB\xAE\xA2\xAE\n"),
            "книга\nрека\nслово\n");
  EXPECT_EQ(decoded("caf\xE9\n"), "café\n");
}

TEST(TextFile, AGivenEncodingOverrulesAGuessButNotUnicode) {
  EXPECT_TRUE(decode_text("\xB8\xE6\n", "list").is_guess);
  const DecodedText given = decode_text("\xB8\xE6\n", "list", "Windows-1251");
  EXPECT_EQ(given.text, "ёж\n");
  EXPECT_FALSE(given.is_guess);
  EXPECT_EQ(decode_text("ёж\n", "list", "Windows-1251").text, "ёж\n");
}

TEST(TextFile, DamageIsRefusedWithItsLine) {
  EXPECT_THAT([] { decoded("книга\nкнига\n\xD0"); }, ThrowsMessage<InputError>(HasSubstr("list.txt:3")));
  EXPECT_THAT([] { decoded("a\n\0\0\0"sv); }, ThrowsMessage<InputError>(HasSubstr("list.txt:2")));
}

TEST(TextFile, MissingAndEndlessFilesAreRefused) {
  const testing::ScratchFolder folder;
  EXPECT_THAT([&] { read_text(folder.path("none"), 9); },
              ThrowsMessage<InputError>(HasSubstr("No such file")));
  EXPECT_THAT([&] { read_text(folder.path(), 9); }, ThrowsMessage<InputError>(HasSubstr("Is a directory")));
  EXPECT_THAT([] { read_text("/dev/zero", 1 << 20); }, ThrowsMessage<InputError>(HasSubstr("1 MB")));
}

}  // namespace
}  // namespace bullpen::io
