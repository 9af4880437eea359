#pragma once

#include "app/sandbox/demo/rehearsal.h"

#include <QProcessEnvironment>

namespace readerdesk::sandbox {

/// An address worth trying, and what `readerdesk why` should make of it.
struct DemoCase {
    QString email;
    QString cause; ///< Empty where the story is about something else.
    QString story;
    QString flag;
};

struct Demo {
    QList<DemoCase> cases;
    QList<Event> outage; ///< Lost two days ago, oldest first. Resending each one works.
};

/// Plays the last months of a small publisher into a fresh world. Only the ids differ from run to run.
/// On billing the endpoint ends up not subscribed to customer.subscription.deleted, which is one reader's trouble.
/// With `trouble`, the last hour is played in that state, and the world is left in it.
Demo playDemo(World& world, std::optional<Trouble> trouble = {});

/// On home-grown tables, has `program` draft a profile, and returns the TOML table that names it. Otherwise nothing.
QString draftProfile(World& world, const QString& program);

/// Runs `program setup --yes --indexes` as the superuser, and adds the logins demo_engineer and demo_support. Returns
/// a configuration file with the environments engineer, which is the default, and support.
QString setUpDemo(World& world, const QString& program, const QString& source = {});

/// After setUpDemo(): a week of nightly runs, and some notes and escalations, whose readers it adds to `demo`.
void playHistory(World& world, Demo& demo, const QString& program, const QString& config);

/// Runs `program` on the world. If it fails, what is thrown has `advice` and the program's output.
void runOrThrow(const World& world, const QString& config, const QString& program, const QStringList& arguments,
                const QString& advice = {});

/// This process's environment, with the two variables that point readerdesk at the world.
QProcessEnvironment environmentFor(const World& world, const QString& configFile);

} // namespace readerdesk::sandbox
