module github.com/amble/amble/examples/nakama

go 1.26.5

require (
	github.com/heroiclabs/nakama-common v1.47.0
	github.com/amble/amble v0.0.0
	golang.org/x/mod v0.38.0
)

require google.golang.org/protobuf v1.36.11 // indirect

replace github.com/amble/amble => ../..
