#pragma once

#include "models/core/names.h"

namespace readerdesk {

enum class FailureKind { Failed = 1, Usage = 2, Refused = 3 }; ///< The values are the exit statuses

enum class FailureCode {
    Usage,
    QueryTooLong,
    UnknownEnvironment,
    Cancelled,
    InternalError,
    CannotWrite,
    NotConfigured,
    BadConfiguration,
    BadProfile,
    NoProfile,
    NoDatabaseDriver,
    DatabaseUnavailable,
    DatabaseTls,
    DatabaseLoginRefused,
    BadDatabasePassword,
    ConnectionLost,
    OutcomeUnknown,
    DatabaseTimeout,
    DatabaseLocked,
    DatabaseError,
    MissingTable,
    MissingPrivilege,
    RowsHidden,
    NoStripeKey,
    BadStripeKey,
    StripePermission,
    StripeNotFound,
    StripeRefused,
    StripeUnavailable,
    RequestBudget,
    NoSuchEndpoint,
    AmbiguousEndpoint,
    NoSuchReader,
    AmbiguousReader,
    NoSuchCustomer,
    NoSuchSubscription,
    NoSuchEvent,
    NotHeld,
    NotTried,
    NotSetUp,
    ProgramTooOld,
    NeedsSupport,
    NeedsEngineer,
    ReadOnlyDatabase,
    LiveMode,
    WrongMode,
    WrongAccount,
    AccessRuleDiffers,
    AnotherReadersCustomer,
    AnotherReadersSubscription,
    NotALink,
    NotAnAccount,
    NeedsDecision,
    ChangedMeanwhile,
    Exempt,
    Blocked,
    NoCourtesy,
    NothingToEnd,
    AccessNotAsPromised,
    BadRequest,
    UnknownEvent,
    RunInProgress,
    LeaseLost,
    TrialNotArrived,
};

struct FailureName {
    const char* code = nullptr;
    FailureKind kind = FailureKind::Failed;
};

constexpr FailureName nameOf(FailureCode code) {
    using enum FailureCode;
    switch (code) {
    case Usage: return {"usage", FailureKind::Usage};
    case QueryTooLong: return {"query_too_long", FailureKind::Usage};
    case UnknownEnvironment: return {"unknown_environment", FailureKind::Usage};
    case Cancelled: return {"cancelled"};
    case InternalError: return {"internal_error"};
    case CannotWrite: return {"cannot_write"};
    case NotConfigured: return {"not_configured"};
    case BadConfiguration: return {"bad_configuration"};
    case BadProfile: return {"bad_profile"};
    case NoProfile: return {"no_profile"};
    case NoDatabaseDriver: return {"no_database_driver"};
    case DatabaseUnavailable: return {"database_unavailable"};
    case DatabaseTls: return {"database_tls"};
    case DatabaseLoginRefused: return {"database_login_refused"};
    case BadDatabasePassword: return {"bad_database_password"};
    case ConnectionLost: return {"connection_lost"};
    case OutcomeUnknown: return {"outcome_unknown"};
    case DatabaseTimeout: return {"database_timeout"};
    case DatabaseLocked: return {"database_locked"};
    case DatabaseError: return {"database_error"};
    case MissingTable: return {"missing_table"};
    case MissingPrivilege: return {"missing_privilege"};
    case RowsHidden: return {"rows_hidden"};
    case NoStripeKey: return {"no_stripe_key"};
    case BadStripeKey: return {"bad_stripe_key"};
    case StripePermission: return {"stripe_permission"};
    case StripeNotFound: return {"stripe_not_found"};
    case StripeRefused: return {"stripe_refused"};
    case StripeUnavailable: return {"stripe_unavailable"};
    case RequestBudget: return {"request_budget"};
    case NoSuchEndpoint: return {"no_such_endpoint"};
    case AmbiguousEndpoint: return {"ambiguous_endpoint"};
    case NoSuchReader: return {"no_such_reader"};
    case AmbiguousReader: return {"ambiguous_reader"};
    case NoSuchCustomer: return {"no_such_customer"};
    case NoSuchSubscription: return {"no_such_subscription"};
    case NoSuchEvent: return {"no_such_event"};
    case NotHeld: return {"not_held"};
    case NotTried: return {"not_tried"};
    case NotSetUp: return {"not_set_up", FailureKind::Refused};
    case ProgramTooOld: return {"program_too_old", FailureKind::Refused};
    case NeedsSupport: return {"needs_support", FailureKind::Refused};
    case NeedsEngineer: return {"needs_engineer", FailureKind::Refused};
    case ReadOnlyDatabase: return {"read_only_database", FailureKind::Refused};
    case LiveMode: return {"live_mode", FailureKind::Refused};
    case WrongMode: return {"wrong_mode", FailureKind::Refused};
    case WrongAccount: return {"wrong_account", FailureKind::Refused};
    case AccessRuleDiffers: return {"access_rule_differs", FailureKind::Refused};
    case AnotherReadersCustomer: return {"another_readers_customer", FailureKind::Refused};
    case AnotherReadersSubscription: return {"another_readers_subscription", FailureKind::Refused};
    case NotALink: return {"not_a_link", FailureKind::Refused};
    case NotAnAccount: return {"not_an_account", FailureKind::Refused};
    case NeedsDecision: return {"needs_decision", FailureKind::Refused};
    case ChangedMeanwhile: return {"changed_meanwhile", FailureKind::Refused};
    case Exempt: return {"exempt", FailureKind::Refused};
    case Blocked: return {"blocked", FailureKind::Refused};
    case NoCourtesy: return {"no_courtesy", FailureKind::Refused};
    case NothingToEnd: return {"nothing_to_end", FailureKind::Refused};
    case AccessNotAsPromised: return {"access_not_as_promised", FailureKind::Refused};
    case BadRequest: return {"bad_request", FailureKind::Refused};
    case UnknownEvent: return {"unknown_event", FailureKind::Refused};
    case RunInProgress: return {"run_in_progress", FailureKind::Refused};
    case LeaseLost: return {"lease_lost", FailureKind::Refused};
    case TrialNotArrived: return {"trial_not_arrived", FailureKind::Refused};
    }
    return {};
}

} // namespace readerdesk
