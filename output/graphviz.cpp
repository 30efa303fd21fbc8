#include "output/graphviz.hpp"

#include "io/child_process.hpp"
#include "io/strings.hpp"
#include "runtime/errors.hpp"

namespace bullpen::output {

// Graphviz reads entities in labels, so & is escaped too.
std::string dot_label(const std::vector<std::string>& lines) {
  std::string label;
  for (const std::string& line : lines) {
    if (!line.empty() && !label.empty()) label += "\\n";
    for (const char character : io::printable(line)) {
      if (character == '"' || character == '\\') label += '\\';
      label += character;
      if (character == '&') label += "amp;";
    }
  }
  return '"' + label + '"';
}

std::string draw_svg(const std::string& dot, const RunControl& control) {
  io::ProgramOutput drawn;
  try {
    drawn = io::run_program({"dot", "-Tsvg"}, dot, control);
  } catch (const Failure&) {
    throw Failure(
        "drawing a tree needs the program 'dot'; install Graphviz (apt-get install graphviz), or write a "
        ".dot or .txt file");
  }
  const std::size_t start = drawn.out.find("<svg");
  if (drawn.exit_code != 0 || start == std::string::npos) {
    throw Failure("Graphviz could not draw the tree ({}); draw a smaller one",
                  io::in_quotes(io::trim(drawn.err)));
  }
  // Without the prologue, which names a file on the web and may not stand inside a page.
  return drawn.out.substr(start);
}

}  // namespace bullpen::output
