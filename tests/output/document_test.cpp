#include "output/document.hpp"

#include <gtest/gtest.h>

#include "output/html.hpp"
#include "output/json.hpp"
#include "runtime/errors.hpp"

namespace bullpen::output {
namespace {

TEST(Document, AlignsByColumnsNotBytes) {
  EXPECT_EQ(to_aligned_text({Table{{"word", "n"}, {{"книга", 5}, {"a", 120}}}}),
            "word     n\nкнига    5\na      120\n");
}

TEST(Document, UsersTextStaysText) {
  EXPECT_EQ(csv_line({"=1+1", "a,\"b\"", -3, "@x"}), "'=1+1,\"a,\"\"b\"\"\",-3,'@x\n");
  EXPECT_EQ(to_markdown({Table{{"name"}, {{"a|<b>"}}}}), "| name    |\n| ------- |\n| a\\|\\<b> |\n");
  EXPECT_EQ(to_aligned_text({Prose{"\033[2J"}}), "\\x1b[2J\n");
  EXPECT_EQ(escape_html("<a href='x'>&"), "&lt;a href=&#39;x&#39;&gt;&amp;");
}

TEST(Document, LatexLeavesOutBlankColumns) {
  EXPECT_EQ(to_latex({Table{{"a", "blank", "b", "missing"}, {{1, Value(), Value()}, {2, "", "x"}}}}),
            to_latex({Table{{"a", "b"}, {{1, ""}, {2, "x"}}}}));
  EXPECT_NE(to_latex({Table{{"heading"}}}).find("heading"), std::string::npos);
}

TEST(Document, LatexHasRulesAndObeysNoText) {
  EXPECT_EQ(to_latex({Table{{"name", "n"}, {{"[a_%", 5}, {"я--\\", 12}}}, Prose{"\\end\r\n\n}"}}),
            R"(\begin{tabular}{lr}
\toprule
name                  &  n \\
\midrule
{[}a\_\%              &  5 \\
я-{}-\textbackslash{} & 12 \\
\bottomrule
\end{tabular}
% \end\x0d
%
% }
)");
}

TEST(Json, ReadsBackWhatItWrites) {
  const Value value =
      Record{{"text", "ё\"\\\n\x01"}, {"list", List{1, 2.0, true, Value()}}, {"big", std::int64_t{1} << 62}};
  EXPECT_TRUE(parse_json(to_json(value), "text") == value);
  EXPECT_EQ(to_json("\xFF"), "\"\uFFFD\"");
}

TEST(Json, RefusesWrongTypesAndDeepNesting) {
  EXPECT_THROW(parse_json("1.9", "text").integer(), InputError);
  EXPECT_THROW(parse_json(R"({"a": 1, "a": 2})", "text"), InputError);
  EXPECT_THROW(parse_json(std::string(5000, '[') + std::string(5000, ']'), "text"), InputError);
}

}  // namespace
}  // namespace bullpen::output
