// Stand-ins for the little of Unreal that docs/unreal.md uses, and for the macros of its that a library may trip on.
#pragma once

#include <cstdint>

#define check(condition) static_assert(false, "check is a macro")
#define checkf(condition, ...) check(condition)
#define verify(condition) check(condition)
#define ensure(condition) check(condition)
#define unimplemented() check(false)
#define PI 3.1415926535897932f
#define TEXT(text) u##text
#define UTF8_TO_TCHAR(text) FromUtf8(text)
#define UCLASS(...)
#define GENERATED_BODY()
#define UE_LOG(category, verbosity, ...) WriteToLog(__VA_ARGS__)
#define RETURN_QUICK_DECLARE_CYCLE_STAT(name, group)                                                                   \
    return {                                                                                                           \
    }

using uint8 = std::uint8_t;
using TCHAR = char16_t;
const TCHAR *FromUtf8(const char *Text);
void WriteToLog(const TCHAR *Format, const TCHAR *Text);

struct APawn;
struct FSubsystemCollectionBase;
struct FAIRequestID {};
struct TStatId {};

struct FVector {
    FVector(double InX, double InY, double InZ);
    double X, Y, Z;
};

struct FString {
    FString operator/(const TCHAR *Part) const;
    const TCHAR *operator*() const;
};

template <class Item> struct TArray {
    Item *GetData();
    std::int32_t Num() const;
};

struct FPaths {
    static FString ProjectContentDir();
};

struct FFileHelper {
    static bool LoadFileToArray(TArray<uint8> &Result, const TCHAR *Path);
};

struct FSimpleMulticastDelegate {
    template <class Object> void AddUObject(Object *Owner, void (Object::*Method)());
    void RemoveAll(const void *Owner);
    void Broadcast() const;
};

struct FPathFollowingResult {
    bool IsSuccess() const;
};

namespace EPathFollowingRequestResult {
enum Type {
    Failed,
    AlreadyAtGoal,
    RequestSuccessful
};
} // namespace EPathFollowingRequestResult

struct UWorld {
    template <class Subsystem> Subsystem *GetSubsystem() const;
};

struct UTickableWorldSubsystem {
    using Super = UTickableWorldSubsystem;
    virtual ~UTickableWorldSubsystem();
    virtual void Initialize(FSubsystemCollectionBase &Collection);
    virtual void Deinitialize();
    virtual void Tick(float DeltaTime);
    virtual TStatId GetStatId() const = 0;
};

struct AAIController {
    using Super = AAIController;
    virtual ~AAIController();
    virtual void OnPossess(APawn *InPawn);
    virtual void OnUnPossess();
    virtual void OnMoveCompleted(FAIRequestID Move, const FPathFollowingResult &Result);
    EPathFollowingRequestResult::Type MoveToLocation(const FVector &Destination);
    void StopMovement();
    UWorld *GetWorld() const;
};
