#include "io/strings.hpp"
#include "io/unicode.hpp"
#include "output/html.hpp"
#include "piles/wording/tree_views.hpp"

namespace bullpen::piles {
namespace {

// In pixels. The width of a letter is a generous mean, since the reader's typeface is not known.
constexpr double kLetterWidth = 7.8;
constexpr double kLineHeight = 16;
constexpr double kRowHeight = 42;
constexpr double kMargin = 8;
constexpr double kStem = 12;  // from a box to the line that joins its moves

double text_width(std::string_view text) {
  return kLetterWidth * static_cast<double>(io::display_width(text));
}

std::string svg_text(double x, double y, std::string_view text, std::string_view attributes) {
  return fmt::format("<text x=\"{:.0f}\" y=\"{:.0f}\"{}>{}</text>\n", x, y, attributes,
                     output::escape_html(io::printable(text)));
}

// Ends lie on rows of their own, and any other node halfway between its first and last child.
std::vector<double> rows_of(const Tree& tree) {
  std::vector<double> rows(tree.nodes.size());
  double next = 0;
  for (const std::size_t index : tree.reading_order()) {
    if (tree.nodes[index].children.empty()) rows[index] = next++;
  }
  for (std::size_t index = rows.size(); index-- > 0;) {
    const std::vector<std::size_t>& children = tree.nodes[index].children;
    if (!children.empty()) rows[index] = (rows[children.front()] + rows[children.back()]) / 2;
  }
  return rows;
}

}  // namespace

// A column for each ply. Each move has a level line of its own under its label, so no line crosses one.
TreeViews::Picture TreeViews::draw(const std::vector<std::string>& title) const {
  const auto name = [&](const TreeNode& node) {
    return game_.position_text(node.position) + (tree_.is_cut(node) ? " …" : "");
  };
  const auto box_width = [&](const TreeNode& node) {
    return std::max(text_width(name(node)), node.winner ? text_width(result(node)) : 0) + 2 * kMargin;
  };
  struct Column {
    double label_width = 0;
    double box_width = 0;
    double left = 0;  // of its boxes
  };
  std::vector<Column> columns(tree_.nodes.back().depth + 1);
  for (const TreeNode& node : tree_.nodes) {
    Column& column = columns[node.depth];
    if (node.depth > 0)
      column.label_width = std::max(column.label_width, kStem + text_width(edge_label(node)) + kMargin);
    column.box_width = std::max(column.box_width, box_width(node));
  }
  Picture picture{.width = kMargin};
  for (Column& column : columns) {
    column.left = picture.width + column.label_width;
    picture.width = column.left + column.box_width;
  }
  double top = kMargin;
  for (const std::string& line : title) {
    picture.svg += svg_text(kMargin, (top += kLineHeight) - 4, line, "");
    picture.width = std::max(picture.width, text_width(line));
  }
  const std::vector<double> rows = rows_of(tree_);
  const auto middle = [&](std::size_t index) { return top + (rows[index] + 0.5) * kRowHeight; };
  for (const std::size_t index : tree_.reading_order()) {
    const TreeNode& node = tree_.nodes[index];
    const Column& column = columns[node.depth];
    const double y = middle(index);
    if (index > 0) {
      const double fork = column.left - column.label_width + kStem;
      picture.svg +=
          fmt::format(
              "<path d=\"M{:.0f} {:.0f}H{:.0f}V{:.0f}H{:.0f}m-6 -3l6 3l-6 3\" fill=\"none\" "
              "stroke=\"{}\"/>\n",
              columns[node.depth - 1].left + box_width(tree_.nodes[node.parent]), middle(node.parent), fork,
              y, column.left, ink(node.mover())) +
          svg_text(fork + 4, y - 6, edge_label(node), fmt::format(" fill=\"{}\"", ink(node.mover())));
    }
    const double height = node.winner ? 2 * kLineHeight + 4 : kLineHeight + 8;
    picture.svg += fmt::format(
        "<rect x=\"{:.0f}\" y=\"{:.0f}\" width=\"{:.0f}\" height=\"{:.0f}\" rx=\"6\" fill=\"{}\" "
        "stroke=\"{}\"{}/>\n",
        column.left, y - height / 2, box_width(node), height, node.winner ? tint(*node.winner) : "#fff",
        node.winner ? ink(*node.winner) : "#52606d", tree_.is_cut(node) ? " stroke-dasharray=\"4 3\"" : "");
    const double centre = column.left + box_width(node) / 2;
    picture.svg += svg_text(centre, y + (node.winner ? -3 : 4), name(node), " text-anchor=\"middle\"");
    if (node.winner) picture.svg += svg_text(centre, y + 12, result(node), " text-anchor=\"middle\"");
  }
  picture.width += kMargin;
  picture.height = top + (std::ranges::max(rows) + 1) * kRowHeight + kMargin;
  picture.svg = fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0:.0f}\" height=\"{1:.0f}\" viewBox=\"0 0 {0:.0f} "
      "{1:.0f}\" "
      "font-family=\"sans-serif\" font-size=\"13\" fill=\"#1f2933\" role=\"img\">\n<title>{2}</title>\n"
      "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{3}</svg>\n",
      picture.width, picture.height, output::escape_html(headline()), picture.svg);
  return picture;
}

std::string TreeViews::svg() const {
  std::vector<std::string> title = caption();
  if (tree_.cut_depth) title.push_back(cut_note());
  return draw(title).svg;
}

}  // namespace bullpen::piles
