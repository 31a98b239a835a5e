# The keys that every brain has. shared.lock pins them: products add keys and never change these.
kind: contract
version: 1
product: shared

keys:
  Threat.Nearest: {type: score, doc: How close the nearest threat is.}
  Threat.Focus: {type: score, doc: How much the threats attend to this agent.}
  Threat.LOS: {type: score, doc: How clearly a threat is in sight.}
  Self.HP: {type: score, default: 1, doc: Health left.}
  Self.Armor: {type: score, doc: Armour left.}
  Self.Shield: {type: score, doc: Shield left.}
  Pressure.Ammo: {type: score, doc: How short ammunition is.}
  Pressure.Suppression: {type: score, doc: How heavy the incoming fire is.}

  Intent.Primary: {type: tag, scope: squad, writer: runtime, doc: The squad's intent.}
  Intent.PrimaryScore: {type: score, scope: squad, writer: runtime, doc: The score of that intent.}
  Intent.SecondaryScore: {type: score, scope: squad, writer: runtime, doc: The best score of the other intents.}
  Role.Tag: {type: tag, writer: runtime, doc: The agent's role.}
  Role.Weight: {type: score, writer: runtime, doc: How well it fits that role.}
  Lock.IntentUntil: {type: time, scope: squad, writer: runtime, unit: s, doc: When the intent's dwell ends.}
  Lock.TacticUntil: {type: time, writer: runtime, unit: s, doc: When the tactic's dwell ends.}

  Diff.Reaction: {type: number, min: 0, max: 60, writer: profile, unit: s, doc: The delay before a switch.}
  Diff.AimCone: {type: number, min: 0, max: 180, default: 5, writer: profile, unit: degrees, doc: Half-angle.}
  Diff.Accuracy: {type: score, default: 0.5, writer: profile, doc: How well the agent aims.}
  Diff.Aggression: {type: score, default: 0.5, writer: profile, doc: The lean towards aggressive states.}
