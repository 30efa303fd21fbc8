#include <fmt/format.h>

#include <limits>
#include <nlohmann/json.hpp>

#include "io/strings.hpp"
#include "output/json.hpp"
#include "runtime/errors.hpp"

namespace bullpen::output {
namespace {

// Builds a Value from the parser's events, so that limits apply before any memory is spent.
class Builder : public nlohmann::json_sax<nlohmann::json> {
 public:
  Builder(std::string_view source, JsonKeys keys, const RunControl* control)
      : source_(source), keys_(keys), control_(control) {}
  bool keeps_reals_as_text = false;
  Value take() { return std::move(result_); }

  bool null() override { return add({}); }
  bool boolean(bool flag) override { return add(flag); }
  bool number_integer(std::int64_t number) override { return add(number); }
  bool number_unsigned(std::uint64_t number) override {
    if (number > std::uint64_t{std::numeric_limits<std::int64_t>::max()}) refuse("an integer is too large");
    return add(number);
  }
  bool number_float(double number, const std::string& text) override {
    return add(keeps_reals_as_text ? Value(text) : Value(number));
  }
  bool string(std::string& text) override { return add(std::move(text)); }
  bool binary(binary_t& /*bytes*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(true); }
  bool start_array(std::size_t /*size*/) override { return open(false); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(std::string& name) override {
    Open& top = open_.back();
    if (keys_ == JsonKeys::names) {
      if (top.record.fields().size() >= kMaxJsonFields) refuse("an object has too many fields");
      if (top.record.find(name) != nullptr) refuse("the field " + io::in_quotes(name) + " is given twice");
    }
    top.key = std::move(name);
    return true;
  }

  bool parse_error(std::size_t /*byte*/, const std::string& /*token*/,
                   const nlohmann::detail::exception& error) override {
    const std::string_view what = error.what();
    refuse(io::printable(what.substr(what.find("] ") + 2, 200)));
  }

 private:
  struct Open {
    bool is_record;
    Record record;
    List list;
    std::string key;
  };

  [[noreturn]] void refuse(const std::string& cause) const {
    throw InputError("{} is not usable JSON: {}", source_, cause);
  }

  bool add(Value value) {
    if (control_ != nullptr) control_->throw_if_stopped();
    if (open_.empty()) {
      result_ = std::move(value);
    } else if (open_.back().is_record) {
      open_.back().record.append(std::move(open_.back().key), std::move(value));
    } else {
      open_.back().list.push_back(std::move(value));
    }
    return true;
  }

  bool open(bool is_record) {
    if (open_.size() >= kMaxJsonDepth) refuse(fmt::format("it nests deeper than {}", kMaxJsonDepth));
    open_.push_back({.is_record = is_record});
    return true;
  }

  bool close() {
    Open done = std::move(open_.back());
    open_.pop_back();
    return done.is_record ? add(std::move(done.record)) : add(std::move(done.list));
  }

  std::string_view source_;
  JsonKeys keys_;
  const RunControl* control_;
  std::vector<Open> open_;
  Value result_;
};

}  // namespace

Value parse_json(std::string_view text, std::string_view source, JsonKeys keys, const RunControl* control) {
  Builder builder(source, keys, control);
  nlohmann::json::sax_parse(text.begin(), text.end(), &builder);
  return builder.take();
}

Value parse_json_as_written(std::string_view text, std::string_view source) {
  Builder builder(source, JsonKeys::names, nullptr);
  builder.keeps_reals_as_text = true;
  nlohmann::json::sax_parse(text.begin(), text.end(), &builder);
  return builder.take();
}

}  // namespace bullpen::output
