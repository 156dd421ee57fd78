package sandbox

import (
	"context"
	"errors"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
)

// hostModule is where the code imports the host's own functions from.
const hostModule = "universe"

type instanceKey struct{}

func instanceOf(ctx context.Context) *Instance { return ctx.Value(instanceKey{}).(*Instance) }

var errAddress = errors.New("it named memory that it does not have")

func addHostFunctions(r wazero.Runtime) {
	host, i32 := r.NewHostModuleBuilder(hostModule), api.ValueTypeI32
	add := func(name string, results []api.ValueType, function func(i *Instance, memory api.Memory, a, b uint32) uint32) {
		host.NewFunctionBuilder().WithGoModuleFunction(api.GoModuleFunc(func(ctx context.Context, caller api.Module, stack []uint64) {
			stack[0] = uint64(function(instanceOf(ctx), caller.Memory(), uint32(stack[0]), uint32(stack[1])))
		}), []api.ValueType{i32, i32}, results).Export(name)
	}
	add("refuel", []api.ValueType{i32}, func(i *Instance, _ api.Memory, function, block uint32) uint32 {
		return i.refuel(Site{function, block})
	})
	add("request", nil, func(i *Instance, memory api.Memory, address, size uint32) uint32 {
		if int(size) != len(i.request) || !memory.Write(address, i.request) {
			i.stop(errAddress)
		}
		i.request = nil
		return 0
	})
	add("reply", nil, func(i *Instance, memory api.Memory, address, size uint32) uint32 {
		reply, ok := memory.Read(address, size)
		if size > LargestReply {
			i.stop(ErrReply)
		} else if !ok || len(i.reply) > 0 {
			i.stop(errAddress)
		}
		i.reply = append(i.reply, reply...)
		return 0
	})
	// WASI is what Go's runtime expects of an operating system. Its calls use no fuel, so each
	// one looks at the clock.
	checkTime := experimental.FunctionListenerFunc(func(ctx context.Context, _ api.Module, _ api.FunctionDefinition, _ []uint64, _ experimental.StackIterator) {
		instanceOf(ctx).refuel(Site{})
	})
	ctx := context.Background()
	_, err := host.Instantiate(ctx)
	if err != nil {
		panic(err) // a mistake in the declarations above
	}
	wasi_snapshot_preview1.MustInstantiate(experimental.WithFunctionListenerFactory(ctx,
		experimental.FunctionListenerFactoryFunc(func(api.FunctionDefinition) experimental.FunctionListener { return checkTime })), r)
}
