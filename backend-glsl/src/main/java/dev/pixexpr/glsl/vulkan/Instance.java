package dev.pixexpr.glsl.vulkan;

import dev.pixexpr.backend.BackendException;
import dev.pixexpr.backend.BackendException.Reason;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VK;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VK12;
import org.lwjgl.vulkan.VkApplicationInfo;
import org.lwjgl.vulkan.VkInstance;
import org.lwjgl.vulkan.VkInstanceCreateInfo;
import org.lwjgl.vulkan.VkPhysicalDevice;

/** The process's one Vulkan instance. It is never destroyed, as drivers do not all survive being unloaded. */
public final class Instance {
    private static @Nullable VkInstance instance;
    private static List<Adapter> adapters = List.of();

    private Instance() {}

    /**
     * Returns the devices that can run compute shaders, the most promising first. There is at least one.
     *
     * @throws BackendException if there is no loader, no driver or no such device
     */
    public static synchronized List<Adapter> adapters() {
        if (instance == null) {
            instance = create();
        }
        if (adapters.isEmpty()) {
            adapters = enumerate(instance);
        }
        return adapters;
    }

    private static VkInstance create() {
        int version = Math.min(loaderVersion(), VK12.VK_API_VERSION_1_2);
        try (MemoryStack stack = MemoryStack.stackPush()) {
            VkInstanceCreateInfo info = VkInstanceCreateInfo.calloc(stack)
                    .sType$Default()
                    .pApplicationInfo(VkApplicationInfo.calloc(stack)
                            .sType$Default()
                            .pEngineName(stack.UTF8("pixexpr"))
                            .apiVersion(version));
            if (Validation.ENABLED) {
                Validation.request(info, stack);
            }
            PointerBuffer handle = stack.mallocPointer(1);
            Results.check(VK10.vkCreateInstance(info, null, handle), Reason.UNAVAILABLE, "start");
            VkInstance created = new VkInstance(handle.get(0), info);
            if (Validation.ENABLED) {
                Validation.listen(created, stack);
            }
            return created;
        }
    }

    private static int loaderVersion() {
        try {
            return VK.getInstanceVersionSupported();
        } catch (LinkageError e) {
            throw new BackendException(
                    Reason.UNAVAILABLE,
                    "the Vulkan loader cannot be loaded (libvulkan1 on Debian): " + e.getMessage(),
                    e);
        }
    }

    private static List<Adapter> enumerate(VkInstance instance) {
        List<Adapter> found = new ArrayList<>();
        try (MemoryStack stack = MemoryStack.stackPush()) {
            IntBuffer count = stack.mallocInt(1);
            Results.check(VK10.vkEnumeratePhysicalDevices(instance, count, null), Reason.UNAVAILABLE, "list devices");
            PointerBuffer handles = stack.mallocPointer(count.get(0));
            Results.check(
                    VK10.vkEnumeratePhysicalDevices(instance, count, handles), Reason.UNAVAILABLE, "list devices");
            for (int i = 0; i < count.get(0); i++) {
                Adapter.inspect(new VkPhysicalDevice(handles.get(i), instance)).ifPresent(found::add);
            }
        }
        if (found.isEmpty()) {
            throw new BackendException(Reason.UNAVAILABLE, "Vulkan finds no device that runs compute shaders");
        }
        found.sort(Comparator.comparing(Adapter::kind));
        return List.copyOf(found);
    }
}
