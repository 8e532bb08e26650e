package bridge

// listCalls is the call that a host makes first, to learn the numbers of the others.
const listCalls = 0

// calls is everything that a host can ask for. Each reads its arguments in the order that it names them.
var calls = [...]struct {
	name string
	run  func(*engine)
}{
	listCalls: {name: "calls"},

	{"dispose", dispose},
	{"countObjects", countObjects},
	{"configure", configure},

	{"newLevel", newLevel},
	{"decodeLevel", decodeLevel},
	{"encodeLevel", encodeLevel},
	{"describeLevel", describeLevel},
	{"hashLevel", hashLevel},
	{"levelMesh", levelMesh},
	{"cast", cast},
	{"overlap", overlap},

	{"newWorld", newWorld},
	{"step", step},
	{"worldTick", worldTick},
	{"hashWorld", hashWorld},
	{"worldSettings", worldSettings},
	{"worldLevel", worldLevel},
	{"hasCharacter", hasCharacter},

	{"addPlatform", addPlatform},
	{"addTrigger", addTrigger},
	{"addGravityField", addGravityField},
	{"remove", remove},
	{"movePlatform", movePlatform},
	{"enablePlatform", enablePlatform},
	{"gravityAt", gravityAt},
	{"listPlatforms", listPlatforms},
	{"platformState", platformState},
	{"platformShape", platformShape},
	{"sceneryChanges", sceneryChanges},

	{"defaultCharacter", defaultCharacter},
	{"spawn", spawn},
	{"definition", definition},
	{"reconfigure", reconfigure},
	{"listCharacters", listCharacters},
	{"packCharacters", packCharacters},
	{"characterState", characterState},
	{"characterCapsule", characterCapsule},
	{"setInput", setInput},
	{"teleport", teleport},
	{"impulse", impulse},
	{"forceLook", forceLook},
	{"setPreset", setPreset},
	{"presetActive", presetActive},
	{"abilityActive", abilityActive},
	{"startAbility", startAbility},
	{"stopAbility", stopAbility},
	{"setTarget", setTarget},
	{"setLookSource", setLookSource},

	{"newSnapshot", newSnapshot},
	{"save", save},
	{"restore", restore},
	{"snapshotTick", snapshotTick},
	{"encodeSnapshot", encodeSnapshot},
	{"decodeSnapshot", decodeSnapshot},
	{"diffSnapshots", diffSnapshots},
	{"newJournal", newJournal},
	{"takeJournal", takeJournal},
	{"playJournal", playJournal},

	{"newLoop", newLoop},
	{"loopControl", loopControl},
	{"loopFrame", loopFrame},
	{"loopStep", loopStep},
	{"playerID", playerID},
	{"eyes", eyes},
	{"playSpace", playSpace},
	{"look", look},
	{"setLook", setLook},
	{"headDepth", headDepth},
	{"sendEvent", sendEvent},
	{"figure", figure},
	{"figureAbilityActive", figureAbilityActive},
	{"drawnPlatform", drawnPlatform},

	{"newClient", newClient},
	{"clientWorld", clientWorld},
	{"clientSeen", clientSeen},
	{"clientReceive", clientReceive},
	{"clientSample", clientSample},
	{"clientRest", clientRest},
	{"clientAdvance", clientAdvance},
	{"clientFlush", clientFlush},
	{"clientSend", clientSend},
	{"clientReconnect", clientReconnect},
	{"clientClose", clientClose},
	{"clientStats", clientStats},
	{"clientStatus", clientStatus},

	{"newArm", newArm},
	{"placeArm", placeArm},
	{"newVignette", newVignette},
	{"updateVignette", updateVignette},
	{"newBlendSpace", newBlendSpace},
	{"blendWeights", blendWeights},
	{"newTracker", newTracker},
	{"updateTracker", updateTracker},

	{"newTurner", newTurner},
	{"updateTurner", updateTurner},
	{"newSlider", newSlider},
	{"updateSlider", updateSlider},
	{"newStepper", newStepper},
	{"updateStepper", updateStepper},
	{"newThumbstick", newThumbstick},
	{"updateThumbstick", updateThumbstick},
	{"newTeleporter", newTeleporter},
	{"updateTeleporter", updateTeleporter},
}

func (e *engine) dispatch(index int) {
	if index != listCalls {
		calls[index].run(e)
		return
	}
	e.put(float64(len(calls)))
	for i := range calls {
		e.putText(calls[i].name)
	}
}
