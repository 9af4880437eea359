#include "app/cli/run.h"

#include "app/cli/command_line.h"
#include "app/cli/help.h"
#include "app/cli/output.h"
#include "app/cli/tables.h"
#include "models/core/text.h"
#include "models/wording/reader/candidate_text.h"
#include "models/wording/source/source_text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <cerrno>
#include <mutex>
#include <spdlog/spdlog.h>

namespace readerdesk::cli {
namespace {

/// One line on the terminal, written over and at last wiped.
class ProgressLine {
public:
    explicit ProgressLine(const Terminal& terminal) : m_terminal(&terminal) {}
    ~ProgressLine() { write({}); }
    Q_DISABLE_COPY_MOVE(ProgressLine)

    void show(const workflows::Progress& progress) {
        const QString total = progress.total > 0 ? QString("/%1").arg(progress.total) : QString();
        write(progress.done > 0 || progress.total > 0
                  ? QString("%1: %2%3").arg(progress.text, QString::number(progress.done), total)
                  : progress.text);
    }

private:
    void write(const QString& text) {
        const std::scoped_lock lock(m_mutex);
        if (m_terminal->showsProgress && text != m_shown) {
            *m_terminal->err << '\r' << printable(text).leftJustified(m_shown.size()) << '\r' << Qt::flush;
            m_shown = text;
        }
    }

    const Terminal* m_terminal;
    std::mutex m_mutex;
    QString m_shown;
};

Answer answerTo(const CommandLine& line, const Terminal& terminal, const ConfigurationLoader& load) {
    const Command command = line.command();
    const QCommandLineParser& parser = line.parser();
    if (parser.isSet("version")) {
        return {{{"version", READERDESK_VERSION}}, "readerdesk " READERDESK_VERSION};
    }
    if (parser.isSet("help")) {
        const QString help = command.name.isEmpty() ? generalHelp() : helpFor(command);
        return {{{"help", help}}, help};
    }
    const Arguments given(parser, terminal.outIsTerminal);
    if (command.name.isEmpty()) {
        throw wrongUsage(Tr::tr("Name a command. “readerdesk --help” lists them."));
    }
    if (command.operands.isEmpty() && !given.operands().isEmpty()) {
        throw wrongUsage(
            Tr::tr("“%1” takes only options, not “%2”.").arg(command.name, given.operands().first().left(80)));
    }
    spdlog::info("command: {}", command.name.toStdString());
    if (command.runAlone) {
        return command.runAlone(given);
    }
    Configuration configuration = load(parser.value("config"), parser.value("env"));
    requireExportsApart(command, given, configuration.ownFiles);
    if (command.prepare) {
        command.prepare(given, configuration);
    }
    workflows::Session session(std::move(configuration));
    ProgressLine shown(terminal);
    workflows::Context context(session, terminal.stop,
                               [&](const workflows::Progress& progress) { shown.show(progress); });
    Answer answer = command.run(given, context);
    const std::optional<Installation>& installation = context.installationIfRead();
    QStringList notices = answer.json.take("notices").toVariant().toStringList();
    notices += installation ? installationNotices(*installation) : QStringList();
    if (const QStringList& unreadable = session.knownVocabulary().unreadable;
        !unreadable.isEmpty() && !command.saysWhatIsUnreadable) {
        notices.append(unreadableNotice(unreadable));
    }
    if (!notices.isEmpty()) {
        answer.json["notices"] = QJsonArray::fromStringList(notices);
    }
    return answer;
}

Answer answerOf(const Failure& failure) {
    spdlog::warn("failed: {}", nameOf(failure.code).code);
    Answer answer{failure.details, "readerdesk: " + failure.message, static_cast<int>(failure.kind())};
    answer.json["error"] = QJsonObject{{"code", codeOf(failure.code)}, {"message", failure.message}};
    QList<QStringList> candidates;
    for (const QJsonValue each : failure.details["candidates"].toArray()) {
        candidates.append({each["email"].toString(), each["plan"].toString(), candidateAccessText(each),
                           lastPaymentText(each, Zone::Local), each["stripe_customer"].toString(),
                           queryFor(ReaderId(each["id"].toString()))});
    }
    answer.text += candidates.isEmpty() ? QString() : '\n' + columnsText(candidates, "  ");
    return answer;
}

/// Gives why it could not. A reader that closed its pipe, as `head` does, has had all that it wanted.
std::optional<QString> printOut(QTextStream& out, const QByteArray& utf8) {
    // Some lines at a time: a stream would hold a million ids three times over.
    constexpr qsizetype piece = 65'536;
    errno = 0;
    for (qsizetype from = 0; from < utf8.size() && out.status() == QTextStream::Ok;) {
        const qsizetype lineEnd = utf8.indexOf('\n', from + piece);
        const qsizetype until = lineEnd < 0 ? utf8.size() : lineEnd;
        out << QString::fromUtf8(utf8.sliced(from, until - from)) << Qt::flush;
        from = until;
    }
    const int error = errno;
    return out.status() == QTextStream::Ok || error == EPIPE ? std::nullopt : std::optional(qt_error_string(error));
}

} // namespace

int run(const CommandLine& line, const Terminal& terminal, const ConfigurationLoader& load) {
    Answer answer;
    bool failed = true;
    try {
        answer = answerTo(line, terminal, load);
        failed = false;
    } catch (const Failure& failure) {
        answer = answerOf(failure);
    } catch (const std::exception& error) {
        answer = answerOf(
            Failure(FailureCode::InternalError, Tr::tr("Readerdesk met an unexpected error: %1").arg(error.what())));
    }
    if (!answer.windowQuery.isEmpty() && terminal.wantWindow) {
        terminal.wantWindow(answer.windowQuery);
    }
    const bool asJson = line.parser().isSet("json");
    const QString text = printable(answer.text) + '\n';
    if (failed && !asJson) {
        *terminal.err << text << Qt::flush;
        return answer.status;
    }
    const auto lost = printOut(*terminal.out, asJson ? QJsonDocument(answer.json).toJson() : text.toUtf8());
    const QStringList notices = asJson ? QStringList() : answer.json.value("notices").toVariant().toStringList();
    for (const QString& note : noteLines(notices)) {
        *terminal.err << printable(note) << Qt::endl;
    }
    if (!lost) {
        return answer.status;
    }
    const Answer trouble =
        answerOf(Failure(FailureCode::CannotWrite, Tr::tr("Could not write to standard output: %1.").arg(*lost)));
    // A question can be asked again, but what was done must still be told.
    const bool acted = answer.acted || line.parser().isSet("yes");
    *terminal.err << (failed || acted ? text : QString()) << trouble.text << Qt::endl;
    if (failed) {
        return answer.status;
    }
    return acted ? needsAttention : trouble.status;
}

int run(const QStringList& arguments, const Terminal& terminal, const ConfigurationLoader& load) {
    return run(CommandLine(arguments), terminal, load);
}

} // namespace readerdesk::cli
