"""Who may use each route, by its operationId. It states the intent, so it takes nothing from the code under test."""

from typing import NamedTuple

NOT_SIGNED_IN = (401, "not_signed_in")
SUSPENDED = (403, "suspended")
NOT_APPROVED = (403, "not_approved")
ADMINS_ONLY = (403, "admins_only")
OWNERS_ONLY = (403, "owner_only")
HIDDEN = (404, "not_found")


class Rule(NamedTuple):
    """The refusal that each caller gets, or None. The object in the route's path is the owner's."""

    nobody: tuple | None = NOT_SIGNED_IN
    suspended: tuple | None = SUSPENDED
    pending: tuple | None = NOT_APPROVED
    other: tuple | None = None
    admin: tuple | None = None
    owner: tuple | None = None


PUBLIC = Rule(nobody=None, suspended=None, pending=None)
OWN_PROFILE = Rule(pending=None)
OWN_CREDENTIAL = Rule(pending=HIDDEN, other=HIDDEN, admin=HIDDEN)
APPROVED = Rule()
OWNER_OR_ADMIN = Rule(other=HIDDEN)
OWNER_ONLY = Rule(other=HIDDEN, admin=OWNERS_ONLY)
OWNER_ONLY_UNSEEN = Rule(other=HIDDEN, admin=HIDDEN)
ADMIN = Rule(other=ADMINS_ONLY, owner=ADMINS_ONLY)

TABLE = {
    PUBLIC: """
        sign_up set_up sign_in use_password_reset open_browser_session get_browser_session close_browser_session
        begin_sso open_browser_session_by_sso get_job_schema get_asyncapi ready
    """,
    OWN_PROFILE: """
        get_me sign_out change_password link_identity list_tokens add_ssh_key list_ssh_keys get_notice watch_changes
    """,
    OWN_CREDENTIAL: "revoke_token remove_ssh_key unlink_identity",
    APPROVED: """
        create_token set_secret list_secrets set_registry_login list_registry_logins list_groups
        create_volume list_volumes get_my_storage create_instance list_instances submit_job list_jobs get_work
        submit_sweep list_sweeps list_instance_types get_availability list_images get_limits list_datasets
        resolve_gpu_names list_gpu_cards get_my_quota get_cluster submit_quota_request list_quota_requests
        get_approval_rule get_calendar get_queue get_scheduling list_windows
        get_account download_account list_runs download_runs list_activity get_efficiency get_idle_rule
        list_notifications mark_read get_preferences set_preferences
    """,
    OWNER_OR_ADMIN: """
        get_group get_volume change_volume delete_volume restore_volume unshare_volume measure_volume
        get_instance stop_instance delete_instance keep_instance
        get_instance_usage get_instance_series list_instance_processes profile_instance
        get_job change_job hold_job release_job put_job_first retry_job cancel_job delete_job read_log search_log
        get_job_usage get_job_series list_job_processes profile_job
        get_sweep change_sweep hold_sweep release_sweep rerun_failed cancel_sweep delete_sweep get_quota_request
    """,
    OWNER_ONLY: """
        share_volume list_files get_file download_file upload_file get_upload make_folder delete_file
        send_snapshot freeze_folder
        start_instance change_instance set_ssh_password open_app terminal tunnel
        rerun_job rerun_sweep amend_quota_request extend_quota_request withdraw_quota_request
    """,
    OWNER_ONLY_UNSEEN: "delete_secret delete_registry_login",
    ADMIN: """
        list_users get_user approve_user reject_user suspend_user promote_user demote_user issue_password_reset
        remove_user list_claims hand_over_volume
        get_storage set_storage get_quota create_group change_group delete_group set_notice list_audit_entries
        create_instance_type update_instance_type delete_instance_type create_image update_image delete_image
        change_limits create_dataset update_dataset delete_dataset
        approve_quota_request reject_quota_request revoke_quota_request set_approval_rule bump_job
        change_cluster change_scheduling drain_node resume_node announce_window cancel_window
        list_unknown_gpu_names add_gpu_card remove_gpu_card list_gpu_clusters delete_gpu_cluster
        list_site_rules add_site_rule accept_site_rule remove_site_rule audit_gpus get_gpu_report download_gpu_report
        begin_gpu_import list_gpu_imports get_gpu_import cancel_gpu_import send_gpu_import_piece
        list_gpu_health set_idle_rule get_metrics get_channels change_channels try_channels
        get_bus_credentials list_parked_events replay_parked_event tail_events get_job_trace take_backup restore_backup
    """,
}
RULES = {name: rule for rule, names in TABLE.items() for name in names.split()}
