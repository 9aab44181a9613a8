"""Windows refuses to replace or delete a file while another program, such as a virus scanner, has it open."""

from tenacity import Retrying, retry_if_exception_type, stop_after_attempt, wait_exponential

# `despite_holds(function, *arguments)` calls it again for up to three seconds.
despite_holds = Retrying(
    retry=retry_if_exception_type(PermissionError),
    stop=stop_after_attempt(7),
    wait=wait_exponential(multiplier=0.05),
    reraise=True,
)
