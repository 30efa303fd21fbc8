#include "formats/tables/table_file.hpp"

#include <gmock/gmock.h>

#include "engine/game.hpp"
#include "io/text_file.hpp"
#include "runtime/errors.hpp"

namespace bullpen::engine {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

// Such as "a: x y; b: y y;".
std::string cells_of(const ReplyTable& table) {
  std::string text;
  for (const CodeId secret : table.secrets()) {
    text += table.names()[secret] + ":";
    for (CodeId column = 0; column < table.column_count(); ++column)
      text += " " + table.replies()[table.cell(secret, column)];
    text += ";";
  }
  return text;
}

template <class Parse>
std::string fault_of(Parse parse, const std::string& text, const TableOptions& options = {}) {
  try {
    Rules::from_table(parse(text, "t.csv", options, {}).table).validate();
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

TEST(TableFile, ReadsTheSameHoweverItWasSaved) {
  const TableFile clean = parse_table("name,flies,legs\nred kite,true,2\n\"ant, black\",false,6\n", "t");
  EXPECT_EQ(cells_of(*clean.table), "red kite: true 2;ant, black: false 6;");
  for (const char* text : {
           "\xEF\xBB\xBFname;flies;legs\r\nred kite;TRUE;2\r\nant, black;False;6",
           "\tflies\tlegs\nred kite\ttrue\t2\n\n\t\t\nant, black\tfalse\t6\t\t\n",
           "Animals, by two tests;;\n;;\nname;flies;legs\n red kite ; true ;2\n\"ant, "
           "black\";\"false\";\"6\"\n",
           "sep=;\nname;flies;legs\nred kite;true;2\n# a remark\nant, black;false;6\n",
           "```\n| name | flies | legs |\n|---|:-:|--:|\n| red kite | true | 2 |\n| ant, black | false | 6 "
           "|\n```\n",
           ",,,\n,name,flies,legs,,\n,\"red\nkite\",true\u00A0,2,,\n,\"ant, black\",false,6,,\n",
           "\"flies\" \"legs\"\n\"red kite\"   TRUE 2\n\"ant, black\" FALSE 6\n",
           "name,legs,flies\n\"ant, black\",6,false\nred kite,2,true\n",
       }) {
    EXPECT_EQ(parse_table(io::decode_text(text, "t"), "t").table->hash(), clean.table->hash()) << text;
  }
  EXPECT_NE(parse_table("name,flies,legs\nred kite,false,2\n\"ant, black\",true,6\n", "t").table->hash(),
            clean.table->hash());
}

TEST(TableFile, CellsAreComparedExactly) {
  EXPECT_EQ(cells_of(*parse_table("n;q\na;1,0\nb;1\nc;Red\nd;red\ne;(x)\nf;#1\ng;YES\n", "t").table),
            "a: 1,0;b: 1;c: Red;d: red;e: (x);f: #1;g: yes;");
  EXPECT_EQ(cells_of(*parse_table("q,n\nx,a\ny,b\n", "t", {.column = "n"}).table), "a: x;b: y;");
}

TEST(TableFile, OnlyARowThatAddsUpIsATotal) {
  EXPECT_EQ(cells_of(*parse_table("n;p;q\na;1,5;x\nb;2;y\nTotal;3,5;\n", "t").table), "a: 1,5 x;b: 2 y;");
  EXPECT_EQ(cells_of(*parse_table("n,p,q\na,1,0\nb,0,1\nsum,1,1\n", "t").table), "a: 1 0;b: 0 1;sum: 1 1;");
}

TEST(TableFile, AFaultNamesItsCell) {
  const auto fault = [](const std::string& text) { return fault_of(parse_table, text); };
  EXPECT_THAT(fault("n,p,q\na,1,2\nb,1,1\na,2,2\n"),
              HasSubstr("line 4, column 1: the name 'a' is repeated from line 2, column 1"));
  EXPECT_THAT(fault("n,p,p\na,1,2\n"), HasSubstr("line 1, column 3: the name 'p' is repeated"));
  EXPECT_THAT(fault("n,p,q\na,1,2\n\nb,1\n"), HasSubstr("line 4, column 3: the row of 'b' ends before 'q'"));
  EXPECT_THAT(fault("n,p,q\na,1,2\nb,1,2,3\n"), HasSubstr("line 3, column 4: '3' stands under no heading"));
  EXPECT_THAT(fault("n,p,q\na,1,2,3\nb,1,2,3\n"), HasSubstr("line 2, column 4"));
  EXPECT_THAT(fault("n,p,q\na,1,2\nb, ,2\n"),
              HasSubstr("line 3, column 2: the reply of 'b' to 'p' is empty"));
  EXPECT_THAT(fault("n,p,,q\na,1,2,3\n"), HasSubstr("line 1, column 3: the name is empty"));
  EXPECT_THAT(fault("n,p,q\na,1,2\n,1,1\n"), HasSubstr("line 3, column 1: the name is empty"));
  EXPECT_THAT(fault("n,p,q\n"), HasSubstr("holds no table"));
  EXPECT_THAT(fault("a\nb\nc\n"), HasSubstr("holds no table"));
  // A guess wins on its own secret whatever the cell holds, but without wins the cell counts.
  EXPECT_EQ(fault("n,a,b\na,,1\nb,2,\n"), "");
  EXPECT_THAT(fault("n,a,b\na,,1\nb,2,1\nc,1,1\n"),
              HasSubstr("line 2, column 2: the reply of 'a' to 'a' is empty"));
}

TEST(TableFile, ATablePastTheLimitsIsRefusedBeforeItIsMade) {
  EXPECT_NO_THROW(check_table_size("t", 65'536, 65'536, RunControl({.memory_bytes = std::size_t{16} << 30})));
  EXPECT_THROW(check_table_size("t", 65'537, 65'536, RunControl({.memory_bytes = std::size_t{64} << 30})),
               InputError);
  EXPECT_THROW(check_table_size("t", 20'000, 20'000, RunControl({.memory_bytes = 1 << 28})), InputError);
  std::string many = "n,q\n";
  for (int i = 0; i <= 60'000; ++i) many += std::to_string(i) + "," + std::to_string(i) + "\n";
  EXPECT_THAT(fault_of(parse_table, many), HasSubstr("over 60000 different replies"));
}

TEST(Attributes, AReplyHasAMarkForEachColumn) {
  const TableOptions options{.compare = "Size=order, \"roles, all\"=overlap,rank=skip"};
  const TableFile file = parse_attributes(
      "rank;name;size;roles, all;kind\n1;a;1,5;[\"x\", \"y\"];YES\n2;b;10;\"y; x\";yes\n3;c;1,50;y, "
      "z;\n4;d;;;\n",
      "t", options);
  EXPECT_EQ(cells_of(*file.table),
            "a: GGG LGG GYB BBB;b: HGG GGG HYB BBB;c: GYB LYB GGG BBG;d: BBB BBB BBG GGG;");
  using Pair = std::pair<std::string, std::string>;
  EXPECT_THAT(file.comparisons, ElementsAre(Pair("rank", "skip"), Pair("size", "order"),
                                            Pair("roles, all", "overlap"), Pair("kind", "equal")));
}

TEST(Attributes, AFaultNamesItsCell) {
  const auto fault = [](const std::string& text, const char* compare = "") {
    return fault_of(parse_attributes, text, {.compare = compare});
  };
  EXPECT_THAT(fault("n,year\na,1999\nb,soon\n", "year=order"),
              HasSubstr("line 3, column 2: 'soon' is no number"));
  EXPECT_THAT(fault("n,kind\na,x\nb,x\nc,y\na,y\n"),
              HasSubstr("line 5, column 1: the name 'a' is repeated from line 2"));
  EXPECT_THAT(fault("n,k,k\na,1,2\nb,1,1\n"), HasSubstr("line 1, column 3: the heading 'k' is repeated"));
  EXPECT_THAT(fault("n,year\na,1\nb,2\n", "yeat=order"),
              HasSubstr("no column 'yeat' (did you mean 'year'?)"));
  EXPECT_THAT(fault("n,year\na,1\nb,2\n", "year=higher"), HasSubstr("not 'year=higher'"));
  EXPECT_THAT(fault("n,year\na,1\nb,2\n", "year=skip"), HasSubstr("0 columns to compare"));
  EXPECT_THAT(fault("n;mass\na;12.400\nb;870\n", "mass=order"), HasSubstr("--decimal-mark"));
  EXPECT_EQ(cells_of(*parse_attributes("n;mass\na;12.400\nb;870\n", "t",
                                       {.compare = "mass=order", .decimal_mark = ','})
                          .table),
            "a: G H;b: L G;");
}

}  // namespace
}  // namespace bullpen::engine
