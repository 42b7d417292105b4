#include "octave/profile.hh"

#include <map>

#include <octave/defaults.h>
#include <octave/interpreter.h>
#include <octave/pt-eval.h>

#include "octave/arrays.hh"

namespace gm {
namespace {

struct Row {
  double seconds = 0, launches = 0, uploaded = 0, downloaded = 0;
  std::string cause;
  double largest_download = 0; // which is the one that `cause` names
};

using Line = std::pair<std::string, double>;

// The profile is never destroyed, since a gpudata may outlive any static
// object.
struct Profile {
  std::map<Line, Row> rows;
  std::vector<std::string> library_folders; // Octave's and the package's
} &profile = *new Profile;

bool is_library_file(const std::string &file) {
  return std::any_of(
      profile.library_folders.begin(), profile.library_folders.end(),
      [&](const std::string &folder) { return file.rfind(folder, 0) == 0; });
}

// What is running in the innermost frame.
std::string running_function(octave::tree_evaluator &evaluator) {
  if (RunningOperator::current() != octave_value::unknown_binary_op)
    return "operator " +
           octave_value::binary_op_as_string(RunningOperator::current());
  const octave_function *function = evaluator.current_function();
  if (!function || function->is_user_code())
    return "brackets, a subscript or display";
  return function->name() == "__gpuminmax__" ? gm_caller() : function->name();
}

// Finds the innermost line of the user's code, and the function that it called.
// A statement at the prompt has no file, and line 0.
Line current_line(std::string &called) {
  octave::tree_evaluator &evaluator =
      octave::interpreter::the_interpreter()->get_evaluator();
  called = running_function(evaluator);
  const octave_map stack = evaluator.backtrace();
  for (octave_idx_type k = 0; k < stack.numel(); k++) {
    const std::string file = stack.contents("file")(k).string_value();
    const std::string name = stack.contents("name")(k).string_value();
    const double line = stack.contents("line")(k).double_value();
    if (is_library_file(file))
      called = name;
    else if (line > 0 && name.rfind('@', 0) != 0)
      return {file.empty() ? name : file, line};
  }
  return {"", 0};
}

void record(const struct gm_counters *before, double seconds) {
  std::string called;
  Row &row = profile.rows[current_line(called)];
  const auto downloaded = double(gm_counters.downloaded - before->downloaded);
  row.seconds += seconds;
  row.launches += double(gm_counters.cpu_tasks - before->cpu_tasks +
                         gm_counters.gpu_tasks - before->gpu_tasks);
  row.uploaded += double(gm_counters.uploaded - before->uploaded);
  row.downloaded += downloaded;
  if (downloaded > row.largest_download) {
    row.largest_download = downloaded;
    row.cause = called;
  }
}

} // namespace

void start_profile() {
  octave::interpreter &interpreter = *octave::interpreter::the_interpreter();
  profile = {{}, {octave::config::fcn_file_dir()}};
  const octave_value own =
      interpreter.get_symbol_table().find_function("gpudata");
  if (own.is_defined())
    profile.library_folders.push_back(own.function_value()->dir_name() + "/");
  session->runtime.observer = record;
}

void stop_profile() {
  session->runtime.observer = nullptr;
}

void record_fallback(const std::string &cause, double seconds) {
  if (!session->runtime.observer)
    return;
  std::string called;
  Row &row = profile.rows[current_line(called)];
  row.seconds += seconds;
  row.cause = cause;
  row.largest_download = INFINITY;
}

octave_map profile_rows() {
  std::vector<std::pair<Line, Row>> sorted(profile.rows.begin(),
                                           profile.rows.end());
  std::stable_sort(sorted.begin(), sorted.end(), [](auto &a, auto &b) {
    return a.second.seconds > b.second.seconds;
  });
  const char *const names[] = {"file",     "line",       "seconds", "launches",
                               "uploaded", "downloaded", "cause"};
  const dim_vector column(octave_idx_type(sorted.size()), 1);
  std::vector<Cell> fields(std::size(names), Cell(column));
  for (octave_idx_type k = 0; k < column(0); k++) {
    const auto &[line, row] = sorted[size_t(k)];
    const octave_value values[] = {line.first,   line.second,  row.seconds,
                                   row.launches, row.uploaded, row.downloaded,
                                   row.cause};
    for (size_t field = 0; field < fields.size(); field++)
      fields[field](k) = values[field];
  }
  octave_map rows(column);
  for (size_t field = 0; field < fields.size(); field++)
    rows.setfield(names[field], fields[field]);
  return rows;
}

} // namespace gm
