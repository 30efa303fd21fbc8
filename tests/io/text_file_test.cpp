#include "io/text_file.hpp"

#include <gmock/gmock.h>

#include "runtime/errors.hpp"
#include "tests/support/paths.hpp"

namespace bullpen::io {
namespace {

using namespace std::string_view_literals;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

std::string decoded(std::string_view bytes) { return decode_text(bytes, "list.txt"); }

TEST(TextFile, EveryLineEndReadsAlike) {
  for (const char* bytes : {"a\nb\n", "a\r\nb\r\n", "a\rb\r", "a\r\r\nb\n", "\357\273\277a\nb\n\x1A"}) {
    EXPECT_EQ(decoded(bytes), "a\nb\n");
  }
}

TEST(TextFile, AByteOrderMarkOverrulesTheGivenEncoding) {
  for (const std::string_view bytes : {"\xFF\xFE\x51\x04\x36\x04\n\0"sv, "\xFE\xFF\x04\x51\x04\x36\0\n"sv,
                                       "\xEF\xBB\xBFёж\n"sv, "\xB8\xE6\n"sv}) {
    EXPECT_EQ(decode_text(bytes, "list", "CP1251"), "ёж\n");
  }
}

TEST(TextFile, NothingIsGuessed) {
  for (const std::string_view bytes : {"a\n\xEA\xED\xE8\xE3\xE0\n"sv, "a\ncaf\xE9\n"sv, "a\n\0b\0\n\0"sv}) {
    EXPECT_THAT([&] { decoded(bytes); },
                ThrowsMessage<InputError>(AllOf(HasSubstr("list.txt:2"), HasSubstr("--encoding"))));
  }
  EXPECT_THAT([] { decoded("PK\x03\x04\x14\0"sv); }, ThrowsMessage<InputError>(HasSubstr("workbook")));
}

TEST(TextFile, TheLastLetterIsNotHeldBack) {
  EXPECT_EQ(decode_text("\xF9\xEC\xE5\xED", "list", "CP1255"), "שלום");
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

// In CP1251, the bytes of the two marks of UTF-16 are the letters "яю" and "юя".
TEST(LineReader, AnInnerLineKeepsTheEncodingOfItsFileWhereverABlockEnds) {
  const std::string_view bytes = "the first line of the log\n\xFF\xFE!\n\xFE\xFF!\nlast";
  for (std::size_t block = 1; block <= bytes.size(); ++block) {
    std::vector<std::string> lines;
    const LineVisitor visit = [&](std::string_view line, const char*) { lines.emplace_back(line); };
    LineReader reader("log", "CP1251", visit);
    for (std::size_t at = 0; at < bytes.size(); at += block) reader.add(bytes.substr(at, block));
    reader.finish();
    EXPECT_THAT(lines, ::testing::ElementsAre("the first line of the log", "яю!", "юя!", "last")) << block;
  }
}

}  // namespace
}  // namespace bullpen::io
