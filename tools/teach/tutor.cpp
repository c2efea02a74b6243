#include "tutor.h"

#include <algorithm>
#include <new>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <rastrum/inspect/explain.h>
#include <rastrum/inspect/inspection.h>
#include <rastrum/inspect/shrink.h>
#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/graph/pass_builder.h>
#include <rastrum/scenes/json/scene_reader.h>
#include <rastrum/scenes/json/values.h>
#include <rastrum/scenes/motion/moment.h>

#include "confinement.h"
#include "edits.h"
#include "frame_report.h"
#include "outside_view.h"
#include "pick.h"
#include "remembered.h"
#include "view.h"

namespace rastrum::teach {
namespace {

constexpr int kMaxGridSide = 64;

// A child process takes longer to start than a lesson's question to answer, so one answers a list of them.
constexpr std::string_view kSeveral = "/api/several";
constexpr size_t kMostQuestions = 16, kMostAnswerBytes = 64 << 20;

// A request's body: {"view": ...}, and whatever else its question takes.
struct Question {
  explicit Question(std::string_view json)
      : document(Text(Bytes(json.begin(), json.end()), "request")),
        root(document.root()),
        view(root["view"]),
        plain_view(nlohmann::json::parse(json).at("view")) {
    root.allow_keys({"view", "pixel", "primitive", "object", "area", "stage", "surroundings", "width", "from",
                     "show", "size"});
  }

  // Equal for equal values of one key of the view.
  std::string key_of(const char* name) const { return plain_view.value(name, nlohmann::json()).dump(); }

  JsonDocument document;
  JsonValue root, view;
  nlohmann::json plain_view;
};

// Names from files need not be UTF-8.
Reply json_reply(const nlohmann::json& json) {
  return {200, "application/json", json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)};
}

Reply report_reply(const inspect::Report& report) {
  nlohmann::json json = nlohmann::json::parse(report.json);
  json["text"] = report.text;
  return json_reply(json);
}

// Bare rows of RGBA. Encoding and decoding them would take longer than drawing does.
Reply picture_reply(const Image& image) {
  Reply reply{200, fmt::format("application/octet-stream; width={}", image.width())};
  reply.body.reserve(sizeof(Rgba8) * image.width() * image.height());
  for (int y = 0; y < image.height(); ++y)
    reply.body.append(reinterpret_cast<const char*>(image.row(y).data()), image.row(y).size_bytes());
  return reply;
}

Rectangle read_pixels(const JsonValue& value, size_t count, PictureSize size) {
  const std::vector<JsonValue> items = value.items(count, count);
  const auto read = [&](size_t i, int low, int high) {
    return i < count ? static_cast<int>(items[i].integer(low, high)) : 1;
  };
  const int x = read(0, 0, size.width - 1), y = read(1, 0, size.height - 1);
  return {x, y, read(2, 1, std::min(kMaxGridSide, size.width - x)),
          read(3, 1, std::min(kMaxGridSide, size.height - y))};
}

Reply refusing_errors(const std::function<Reply()>& answer) {
  try {
    return answer();
  } catch (const Error& error) {
    return Reply::refusal(400, error.what());
  } catch (const nlohmann::json::exception&) {
    return Reply::refusal(400, "a request must be JSON in UTF-8");
  } catch (const std::bad_alloc&) {
    return Reply::refusal(422, "this takes too much memory");
  } catch (const std::exception& error) {
    return Reply::refusal(500, error.what());
  }
}

Reply no_such_question() { return Reply::refusal(404, "there is no such question"); }

// The request is a list of [question, request].
Reply reply_to_several(std::string_view json, const decltype(Service::post)& reply_to) {
  const JsonDocument document(Text(Bytes(json.begin(), json.end()), "request"));
  const std::vector<JsonValue> pairs = document.root().items(1, kMostQuestions);
  const nlohmann::json plain = nlohmann::json::parse(json);
  Reply all{200, "application/octet-stream"};
  for (size_t i = 0; i < pairs.size(); ++i) {
    const std::string path = "/api/" + pairs[i].items(2, 2)[0].string();
    const Reply reply = reply_to(path, plain[i][1].dump());
    all.body.append(head_line_of(reply)).append(reply.body);
    if (all.body.size() > kMostAnswerBytes)
      return Reply::refusal(422, fmt::format("these answers take more than {} MB", kMostAnswerBytes >> 20));
  }
  return all;
}

}  // namespace

// Plain pictures and observed frames have separate locks, so that a slow inspection never holds up a drag.
class Tutor::Answers {
 public:
  using Answer = Reply (Answers::*)(const Question&);

  Answers(Subject subject, const RendererOptions& options)
      : subject_(std::move(subject)), options_(options) {}

  const RendererOptions& options() const { return options_; }

  // Null if there is none.
  static Answer at(std::string_view path) {
    static constexpr std::pair<std::string_view, Answer> kAnswers[] = {
        {"/api/vocabulary", &Answers::vocabulary}, {"/api/frame", &Answers::frame},
        {"/api/picture", &Answers::picture},       {"/api/pick", &Answers::pick},
        {"/api/outside", &Answers::outside},       {"/api/stage", &Answers::stage},
        {"/api/stages", &Answers::stages},         {"/api/grid", &Answers::grid},
        {"/api/pixel", &Answers::pixel},           {"/api/primitive", &Answers::primitive}};
    for (const auto& [name, answer] : kAnswers) {
      if (name == path) return answer;
    }
    return nullptr;
  }

 private:
  Scene scene_for(const Question& question) {
    const auto time = question.view.find("time");
    if (!time || !subject_.scene.animation) return subject_.scene;
    const auto make = [&] {
      // The server's own scene has no budget, so a simulation is not run past its end.
      const double last = question.view.find("scene") ? kNotNegative.high : duration_of(subject_.scene);
      return std::make_unique<Scene>(scene_at(subject_.scene, std::min(time->number(kNotNegative), last)));
    };
    return moment_.with(question.key_of("time"), make, [](const Scene& scene) { return scene; });
  }

  inspect::Shot shot_for(const Question& question) {
    return read_view(question.view, scene_for(question), options_);
  }

  Reply with_painter(const Question& question,
                     const std::function<Reply(const inspect::Shot&, Painter&)>& use) {
    const inspect::Shot shot = shot_for(question);
    return painter_.with(
        question.key_of("algorithms"), [&] { return std::make_unique<Painter>(shot.renderer); },
        [&](Painter& painter) { return use(shot, painter); });
  }

  Reply with_inspection(const Question& question,
                        const std::function<Reply(const inspect::Inspection&)>& use) {
    const auto make = [&] { return std::make_unique<inspect::Inspection>(shot_for(question)); };
    return use(*inspection_.shared(question.plain_view.dump(), make));
  }

  Reply vocabulary(const Question& /*question*/) {
    nlohmann::json report = report_vocabulary();
    report["title"] = subject_.title;
    return json_reply(report);
  }

  Reply frame(const Question& question) {
    const inspect::Shot shot = shot_for(question);
    const auto object = question.root.find("object");
    return json_reply(report_frame(shot, camera_of(subject_.scene, shot.camera),
                                   object ? object->integer(0, INT32_MAX) : 0));
  }

  Reply picture(const Question& question) {
    return with_painter(question, [](const inspect::Shot& shot, Painter& painter) {
      return picture_reply(painter.draw(shot.scene, shot.camera, shot.frame));
    });
  }

  Reply pick(const Question& question) {
    return with_painter(question, [&](const inspect::Shot& shot, Painter& painter) {
      const Rectangle pixel = read_pixels(question.root["pixel"], 2, shot.scene.size);
      const auto [object, depth] = pick_at(shot, pixel.x, pixel.y, painter.renderer());
      return json_reply({{"object", object}, {"depth", depth}});
    });
  }

  Reply outside(const Question& question) {
    Sight sight = Sight::kScene;
    if (const auto value = question.root.find("show"))
      sight =
          value->choose<Sight>({{"scene", Sight::kScene}, {"fates", Sight::kFates}, {"ndc", Sight::kNdc}});
    const auto make = [&] { return std::make_unique<OutsideView>(shot_for(question), sight); };
    const auto draw = [&](const OutsideView& view) {
      return with_painter(question, [&](const inspect::Shot& shot, Painter& painter) {
        Camera camera = outside_camera(camera_of(subject_.scene, shot.camera), sight);
        if (const auto from = question.root.find("from")) edit_camera(*from, camera);
        const auto size = question.root.find("size");
        return picture_reply(
            view.draw(camera, size ? read_size(*size) : shot.scene.size, painter.renderer()));
      });
    };
    return outside_.with(std::to_string(static_cast<int>(sight)) + question.plain_view.dump(), make, draw);
  }

  Reply stage(const Question& question) {
    std::array<std::string_view, inspect::kStages.size()> names;
    std::ranges::transform(inspect::kStages, names.begin(), &inspect::StageName::name);
    const inspect::Stage chosen = inspect::kStages[question.root["stage"].place_in(names)].stage;
    bool surroundings = false;
    read_if_given(question.root, "surroundings", surroundings);
    const auto width = question.root.find("width");
    const int most_width = width ? static_cast<int>(width->integer(1, kMaxPictureSide)) : kMaxPictureSide;
    return with_inspection(question, [&](const inspect::Inspection& inspection) {
      using inspect::Framing;
      Image picture = inspection.picture(chosen, surroundings ? Framing::kSurroundings : Framing::kExact);
      return picture_reply(inspect::shrunk(std::move(picture), most_width));
    });
  }

  Reply stages(const Question& question) {
    return with_inspection(
        question, [](const inspect::Inspection& inspection) { return report_reply(inspection.summary()); });
  }

  Reply grid(const Question& question) {
    return with_inspection(question, [&](const inspect::Inspection& inspection) {
      const FrameRecord& record = inspection.record();
      const Rectangle area = read_pixels(question.root["area"], 4, {record.width, record.height});
      return Reply{200, "application/json", inspection.primitives_json({.pixels = area})};
    });
  }

  Reply pixel(const Question& question) {
    const inspect::Shot shot = shot_for(question);
    const Rectangle at = read_pixels(question.root["pixel"], 2, shot.scene.size);
    const std::lock_guard lock(explaining_);
    return report_reply(inspect::explain_pixel(shot, at.x, at.y));
  }

  Reply primitive(const Question& question) {
    const int64_t number = question.root["primitive"].integer(0, UINT32_MAX);
    const std::lock_guard lock(explaining_);
    return report_reply(inspect::explain_primitive(shot_for(question), number));
  }

  const Subject subject_;
  const RendererOptions options_;
  Remembered<Scene> moment_;
  Remembered<Painter> painter_;
  Remembered<inspect::Inspection> inspection_;
  Remembered<OutsideView> outside_;
  std::mutex explaining_;  // Each explanation takes a framebuffer of its own.
};

Tutor::Tutor(Subject subject, const RendererOptions& options)
    : answers_(std::make_unique<Answers>(std::move(subject), options)) {}

Tutor::~Tutor() = default;

Reply Tutor::reply(std::string_view path, std::string_view json) {
  return refusing_errors([&] {
    if (path == kSeveral) return ask_confined(path, json, answers_->options());
    const Answers::Answer answer = Answers::at(path);
    if (answer == nullptr) return no_such_question();
    const Question question(json);
    if (question.view.find("scene")) return ask_confined(path, json, answers_->options());
    return (*answers_.*answer)(question);
  });
}

Reply Tutor::reply_about_own_scene(std::string_view path, std::string_view json,
                                   const RendererOptions& options) {
  Remembered<Answers> last_scene;
  const auto reply_to = [&](std::string_view its_path, std::string_view its_json) {
    const Answers::Answer answer = Answers::at(its_path);
    if (answer == nullptr) return no_such_question();
    return refusing_errors([&] {
      const Question question(its_json);
      const std::string scene = question.key_of("scene");
      const auto load = [&] {
        return std::make_unique<Answers>(Subject{scene_from_text(scene), ""}, options);
      };
      return last_scene.with(scene, load, [&](Answers& answers) { return (answers.*answer)(question); });
    });
  };
  return path == kSeveral ? refusing_errors([&] { return reply_to_several(json, reply_to); })
                          : reply_to(path, json);
}

}  // namespace rastrum::teach
